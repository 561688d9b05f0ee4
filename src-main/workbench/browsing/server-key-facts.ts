import { Bytes, NameTree, SOLE_GROUP, type KeyFeed } from '../../../engine'
import { latin1Of } from '../../sources/replies'
import type { Source } from '../../sources/source'
import { noFilter } from '../keys/key-filter'
import { countKeys, scanKeys } from '../keys/scan-keys'
import { Refusal } from '../refusal'
import { readAllowed } from './abilities'
import { Pace } from './pace'

const keysPerStep = 250

/** A paced scan that reads no value. Expiries are counted from `now`. Keys that the user may not see are left out. */
export function feedOfServerKeys(source: Source, database: number | null, now: number): KeyFeed {
  return async (visit, { signal, onProgress }) => {
    const { databases, total } = await countKeys(source, database)
    const pace = new Pace(source)
    let keys = 0
    for (const db of databases) {
      // A server's scan may return a key twice.
      const seen = new NameTree()
      const isNew = (name: Buffer): boolean => seen.size < (seen.add(SOLE_GROUP, Bytes.wrap(name)), seen.size)
      for (const scan = scanKeys(source, db, noFilter); !scan.isDone; signal?.throwIfAborted()) {
        const names = (await scan.next(keysPerStep)).filter(isNew)
        const commands = names.flatMap((key) => [
          ['TYPE', key],
          ['MEMORY', 'USAGE', key],
          ['OBJECT', 'ENCODING', key],
          ['PTTL', key],
        ])
        const answers = await pace.step(() => readAllowed(source, db, commands))
        const lack = source.lacks?.('MEMORY USAGE')
        if (lack) throw new Refusal('refused', lack)
        for (const [at, name] of names.entries()) {
          const [type, memory, encoding, ttl = -1] = answers.slice(4 * at, 4 * at + 4)
          if (!type || !memory || latin1Of(type) === 'none') continue
          visit({
            db,
            key: Bytes.wrap(name),
            type: latin1Of(type),
            encoding: encoding ? latin1Of(encoding) : '?',
            memoryBytes: Number(memory),
            expiresAt: Number(ttl) < 0 ? null : now + Number(ttl),
          })
        }
        keys += names.length
        onProgress?.({ fraction: Math.min(1, keys / (total || 1)), keys })
      }
    }
  }
}
