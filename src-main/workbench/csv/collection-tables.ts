import type { Ranking } from '../../api/editors/collections'
import { fieldDeadlines } from '../editors/hash'
import { pairsOf } from '../editors/items'
import { containing, filteredStep, type NameFilter } from '../editors/name-filter'
import { sortNames } from '../editors/name-order'
import type { OpenKey, Size } from '../editors/open-key'
import { originCursor } from '../editors/scan'
import { mostSortedNames } from '../editors/survey'
import { rangeCommand, spanOf } from '../editors/zset'
import { exportTitles } from './layout'
import type { Cell, Table } from './write-table'

export async function fieldTable(key: OpenKey, filter: NameFilter): Promise<Table> {
  const size = await key.size()
  const batches = rowsByName(key, size, filter, async (fields) => {
    const [values, deadlines] = await Promise.all([
      key.read<(Buffer | null)[]>('HMGET', ...fields),
      fieldDeadlines(key, fields),
    ])
    // A file has real times, so that it reads the same where the clock was not moved.
    const lead = key.source.keyspace?.clock.lead ?? 0
    return fields.flatMap((field, at) => {
      const value = values[at]
      return value
        ? [[field, value, deadlines[at]! < 0 ? null : new Date(deadlines[at]! - lead).toISOString()]]
        : []
    })
  })
  return { titles: exportTitles.hash, mostRows: size.length, batches }
}

export async function memberTable(key: OpenKey, filter: Uint8Array): Promise<Table> {
  const size = await key.size()
  const batches = rowsByName(key, size, { filter, scope: 'names' }, (members) =>
    members.map((member) => [member]),
  )
  return { titles: exportTitles.set, mostRows: size.length, batches }
}

export async function elementTable(key: OpenKey, filter?: Uint8Array): Promise<Table> {
  const passes = filter?.length ? containing(filter) : () => true
  const size = await key.size()
  const batches = rowsByIndex(size, async (first, last) =>
    (await key.read<Buffer[]>('LRANGE', first, last)).flatMap((value, at) =>
      passes(value) ? [[first + at, value]] : [],
    ),
  )
  return { titles: exportTitles.list, mostRows: size.length, batches }
}

export async function leaderboardTable(key: OpenKey, ranking: Ranking): Promise<Table> {
  const { batch } = await key.size()
  const { skipped, total } = await spanOf(key, ranking)
  const batches = rowsByIndex({ length: total, batch }, async (first, last) => {
    const flat = await key.read<Buffer[]>(
      rangeCommand(ranking),
      skipped + first,
      skipped + last,
      'WITHSCORES',
    )
    return pairsOf(flat).map((scored, at) => [skipped + first + at + 1, ...scored])
  })
  return { titles: exportTitles.zset, mostRows: total, batches }
}

async function* rowsByIndex(
  { length, batch }: Size,
  read: (first: number, last: number) => Promise<Cell[][]>,
): AsyncGenerator<Cell[][]> {
  for (let first = 0; first < length; first += batch) yield read(first, Math.min(length, first + batch) - 1)
}

/** In the grid's order: few names are sorted, and many come as they are scanned. */
async function* rowsByName(
  key: OpenKey,
  { batch }: Size,
  filter: NameFilter,
  describe: (names: Buffer[]) => Promise<Cell[][]> | Cell[][],
): AsyncGenerator<Cell[][]> {
  let waiting: Buffer[] = []
  let found = 0
  let cursor = originCursor
  do {
    const { next, names } = await filteredStep(key, cursor, batch, filter)
    cursor = next
    found += names.length
    waiting = waiting.concat(names)
    if (found <= mostSortedNames && cursor === originCursor) waiting = sortNames(waiting)
    const ready = found > mostSortedNames || cursor === originCursor ? waiting.splice(0) : []
    // Even with nothing to write, the job gets its chance to be cancelled.
    if (ready.length === 0) yield []
    while (ready.length > 0) yield describe(ready.splice(0, batch))
  } while (cursor !== originCursor)
}
