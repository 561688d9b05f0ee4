import type { Dispose } from '../../../engine'
import type { keyMethods } from '../../api/keys'
import type { Handlers } from '../handlers'
import type { Sources } from '../sources'
import { describeKey } from './describe-key'
import { createKey, deleteKey, renameKey, setExpiry } from './key-edits'
import { PerWindow } from './per-window'
import { watchKey } from './watch-key'

/** The calls about one key as a whole. */
export function keyHandlers(sources: Sources): Handlers<typeof keyMethods> {
  const watches = new PerWindow<{ dispose: Dispose }>()
  return {
    'key.watch': (ref, window) => {
      if (ref) watches.set(window, { dispose: watchKey(sources.get(ref.source), ref, window) })
      else watches.clear(window)
      return null
    },
    'key.describe': (ref) => describeKey(sources.get(ref.source), ref),
    'key.create': ({ content, expiry, ...ref }) => createKey(sources.get(ref.source), ref, content, expiry),
    'key.setExpiry': ({ expiry, ...ref }) => setExpiry(sources.get(ref.source), ref, expiry),
    'key.rename': ({ to, overwrite, ...ref }) => renameKey(sources.get(ref.source), ref, to, overwrite),
    'key.delete': (ref) => deleteKey(sources.get(ref.source), ref),
  }
}
