import { DATABASE_COUNT, Engine, keyAsText, ManualClock, type Keyspace } from '../../../engine'
import { t } from '../../../language'
import type { Input, Output } from '../../api'
import { EmbeddedSource } from '../../sources/embedded-source'
import type { Source } from '../../sources/source'
import { measureWhole } from '../browsing/copy-by-dump'
import { Refusal } from '../refusal'
import { wrapBytes } from '../wrap-bytes'
import { keepingExpiry } from './kept-expiry'
import { keyIsGone } from './key-refusals'

/** A clipboard is no place for more. */
const limit = 2 ** 20
/** A collection takes more room in memory than as text. */
const largestFetched = 8 * limit

/** A server's key is written out from a copy, in a store of its own. */
export async function textOfKey(source: Source, request: Input<'key.asText'>): Promise<Output<'key.asText'>> {
  if (source.keyspace) return textIn(source.keyspace, request)
  const { db, key } = request
  if ((await measureWhole(source, request)) > largestFetched) return { text: null, limit }
  const [payload, [expiry]] = await Promise.all([
    source.run(db, ['DUMP', key]),
    keepingExpiry(source, db, key),
  ])
  if (!Buffer.isBuffer(payload)) throw keyIsGone()
  const engine = new Engine({ clock: new ManualClock(Date.now()) })
  try {
    const held = db < DATABASE_COUNT ? db : 0
    await new EmbeddedSource(engine).runAll(held, [['RESTORE', key, 0, payload], ...(expiry ? [expiry] : [])])
    return await textIn(engine.keyspace, { ...request, db: held })
  } finally {
    await engine.close()
  }
}

function textIn(keyspace: Keyspace, { db, key, format }: Input<'key.asText'>): Promise<Output<'key.asText'>> {
  return keyspace.hold.whenFree(() => {
    const database = keyspace.databases[db]
    const name = wrapBytes(key)
    if (!database?.peek(name)) throw new Refusal('gone', t('This key no longer exists'))
    return { text: keyAsText(database, name, format, limit) ?? null, limit }
  })
}
