import { ARRAY_TYPE, DATABASE_COUNT, JSON_TYPE, VECTOR_SET_TYPE } from '../../../engine'
import type { ShownType } from '../../api/common'
import type { KeyFilter } from '../../api/keys'
import { latin1Of } from '../../sources/replies'
import type { Source } from '../../sources/source'
import { readAllowed, speaks } from '../browsing/abilities'
import { typeFrom } from './describe-key'
import { patternOf } from './key-filter'

/** Where TYPE has another name for it. `module` stands for many names. */
const typeNames: Partial<Record<ShownType, string>> = {
  json: JSON_TYPE,
  array: ARRAY_TYPE,
  vectorset: VECTOR_SET_TYPE,
}

export interface KeyScan {
  readonly isDone: boolean
  /** The keys that pass the filter, among about `count` more. */
  next(count: number): Promise<Buffer[]>
}

export function scanKeys(source: Source, db: number, filter: KeyFilter): KeyScan {
  const { type } = filter
  const pattern = patternOf(filter)
  const asksTypes = type === 'module' || (type !== null && !speaks(source, '6.0'))
  const options = [
    ...(pattern ? ['MATCH', pattern] : []),
    ...(type && !asksTypes ? ['TYPE', typeNames[type] ?? type] : []),
  ]
  let cursor = '0'
  const scan = {
    isDone: false,
    async next(count: number): Promise<Buffer[]> {
      const answer = await source.run(db, ['SCAN', cursor, 'COUNT', count, ...options])
      const [next, names] = answer as [Buffer, Buffer[]]
      const types = asksTypes ? await typesOf(source, db, names) : null
      cursor = latin1Of(next)
      scan.isDone = cursor === '0'
      return types ? names.filter((_, at) => types[at] === type) : names
    },
  }
  return scan
}

/** Null for a key that has gone, or that the user may not look at. */
export async function typesOf(
  source: Source,
  db: number,
  keys: readonly Uint8Array[],
): Promise<(ShownType | null)[]> {
  const commands = keys.map((key) => ['TYPE', key])
  return (await readAllowed(source, db, commands)).map(typeFrom)
}

/** Which databases have keys, of one or with null of all, and how many in all. */
export async function countKeys(
  source: Source,
  only: number | null,
): Promise<{ databases: number[]; total: number }> {
  const length = source.server?.databases ?? DATABASE_COUNT
  const databases = only === null ? Array.from({ length }, (_, db) => db) : [only]
  // Asking a server for each database's size would take a connection to each.
  const [listing] =
    source.server && databases.length > 1 ? await readAllowed(source, 0, [['INFO', 'keyspace']]) : []
  const listed = databases.filter((db) => !listing || latin1Of(listing).includes(`db${db}:`))
  const sizes = await Promise.all(listed.map(async (db) => (await readAllowed(source, db, [['DBSIZE']]))[0]))
  return {
    databases: listed.filter((_, at) => sizes[at] !== 0),
    total: sizes.reduce((sum: number, size) => sum + Number(size ?? 0), 0),
  }
}
