import { Engine } from './engine'
import { ManualClock } from './keyspace/clock'
import type { Keyspace } from './keyspace/keyspace'
import { InertShelf } from './keyspace/library-shelf'
import type { JobControl } from './persistence/work'

/** Reads a checkpoint into a store of its own, whose memory goes with the last reference to it. */
export async function openCheckpoint(engine: Engine, name: string, control: JobControl): Promise<Keyspace> {
  const { keyspace } = new Engine({ clock: new ManualClock(engine.clock.state.now) })
  keyspace.libraries = new InertShelf()
  await engine.checkpoints.readInto(keyspace, name, control)
  return keyspace
}
