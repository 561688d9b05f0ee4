import type { keyMethods } from '../../api/keys'
import type { Handlers } from '../handlers'
import { PerWindow } from '../per-window'
import type { Sources } from '../sources'
import { describeKey } from './describe-key'
import { createKey, deleteKey, duplicateKey, renameKey, setExpiry } from './key-edits'
import { textOfKey } from './key-text'
import { opaqueTypesIn } from './opaque-types'
import { watchKey, type KeyWatch } from './watch-key'

/** The calls about one key, or one database, as a whole. */
export function keyHandlers(sources: Sources): Handlers<typeof keyMethods> {
  const watches = new PerWindow<KeyWatch>()
  return {
    'key.watch': (ref, window) => {
      if (ref) watches.set(window, watchKey(sources.get(ref.source), ref, window))
      else watches.clear(window)
      return null
    },
    'key.poll': async (_, window) => {
      await watches.get(window)?.poll()
      return null
    },
    'source.lacks': ({ source, command }) => sources.get(source).lacks?.(command) ?? null,
    'key.describe': (ref) => describeKey(sources.get(ref.source), ref),
    'key.create': ({ content, expiry, ...ref }) => createKey(sources.get(ref.source), ref, content, expiry),
    'key.setExpiry': ({ expiry, ...ref }) => setExpiry(sources.get(ref.source), ref, expiry),
    'key.rename': ({ to, overwrite, ...ref }) => renameKey(sources.get(ref.source), ref, to, overwrite),
    'key.delete': (ref) => deleteKey(sources.get(ref.source), ref),
    'key.duplicate': ({ to, overwrite, ...ref }) => duplicateKey(sources.get(ref.source), ref, to, overwrite),
    'key.asText': (request) => textOfKey(sources.get(request.source), request),
    'database.size': async ({ source, db }) => Number(await sources.get(source).run(db, ['DBSIZE'])),
    'database.flush': async ({ source, db }) => {
      await sources.get(source).run(db, ['FLUSHDB', 'ASYNC'])
      return null
    },
    'database.opaqueTypes': ({ source, db }) => {
      const { keyspace } = sources.get(source)
      return keyspace ? opaqueTypesIn(keyspace, db) : ['json', 'module']
    },
  }
}
