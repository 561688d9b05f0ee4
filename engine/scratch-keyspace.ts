import { Engine } from './engine'
import type { Clock } from './keyspace/clock'
import type { Keyspace } from './keyspace/keyspace'
import { InertShelf } from './keyspace/library-shelf'

/** An empty keyspace that goes by `clock`. It sets no timer, so its memory goes with the last reference to it. */
export function scratchKeyspace(clock: Clock): Keyspace {
  const { keyspace } = new Engine({ clock: { now: () => clock.now(), after: () => () => undefined } })
  keyspace.libraries = new InertShelf()
  return keyspace
}
