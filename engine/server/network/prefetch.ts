import type { Bytes } from '../../base/bytes'
import { parseDouble } from '../../base/double'
import type { Args } from '../../commands/args'
import { NO_BLOCK } from '../../memory/heap'
import { HashTable } from '../../structures/hash-table'
import { prefetchPaths } from '../../structures/skiplist-prefetch'
import { HashValue } from '../../values/hash'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { IndexedScores } from '../../values/sorted-set/indexed-scores'
import { valueAt } from '../../values/value-types'
import type { Session } from '../session'

const FIRST_KEY = 1
const FIRST_MEMBER = 2

/**
 * Has the processor fetch together what these commands will probably look up: their keys or, if they all name one
 * collection, its members. In a large table, waiting for memory one name at a time is a third of a command's cost.
 */
export function prefetchFor({ db, keyspace }: Session, commands: readonly Args[]): void {
  const { cells } = db.table
  const keys = wordsAt(commands, FIRST_KEY)
  if (keys.length < 2) return
  if (!keys[0]!.equals(keys[keys.length - 1]!)) return cells.prefetch(keys)
  const cell = cells.find(keys[0]!)
  if (cell === NO_BLOCK) return
  const value = valueAt(keyspace.space, cell)
  if (value instanceof HashValue || value instanceof SetValue) {
    const { structure } = value
    if (structure instanceof HashTable) structure.prefetch(wordsAt(commands, FIRST_MEMBER))
  } else if (value instanceof SortedSetValue) {
    const { structure } = value
    if (structure instanceof IndexedScores) prefetchScored(structure, commands)
  }
}

/** ZADD searches the list twice, for the place that its member has and for the one that it gets. */
function prefetchScored({ table, list }: IndexedScores, commands: readonly Args[]): void {
  const last = commands[0]!.length - 1
  table.prefetch(wordsAt(commands, last))
  const scores: number[] = []
  for (const args of commands) {
    if (last <= FIRST_MEMBER || !args.has(last) || args.keyword(0) !== 'ZADD') continue
    const node = table.find(args.at(last))
    if (node !== NO_BLOCK) scores.push(list.score(node))
    scores.push(parseDouble(args.at(last - 1)) ?? 0)
  }
  prefetchPaths(list, scores)
}

function wordsAt(commands: readonly Args[], index: number): Bytes[] {
  const words: Bytes[] = []
  for (const args of commands) if (args.has(index)) words.push(args.at(index))
  return words
}
