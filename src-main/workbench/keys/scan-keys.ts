import { ARRAY_TYPE, JSON_TYPE, VECTOR_SET_TYPE } from '../../../engine'
import type { ShownType } from '../../api/common'
import type { KeyFilter } from '../../api/keys'
import type { Source } from '../../sources/source'
import { textOf, typeFrom } from './describe-key'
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
  const options = [
    ...(pattern ? ['MATCH', pattern] : []),
    ...(type && type !== 'module' ? ['TYPE', typeNames[type] ?? type] : []),
  ]
  let cursor = '0'
  const scan = {
    isDone: false,
    async next(count: number): Promise<Buffer[]> {
      const answer = await source.run(db, ['SCAN', cursor, 'COUNT', count, ...options])
      const [next, names] = answer as [Buffer, Buffer[]]
      const types = type === 'module' ? await typesOf(source, db, names) : null
      cursor = textOf(next)
      scan.isDone = cursor === '0'
      return types ? names.filter((_, at) => types[at] === type) : names
    },
  }
  return scan
}

/** Null for a key that has gone. */
export async function typesOf(
  source: Source,
  db: number,
  keys: readonly Uint8Array[],
): Promise<(ShownType | null)[]> {
  const commands = keys.map((key) => ['TYPE', key])
  return (await source.runAll(db, commands)).map(typeFrom)
}
