import type { Bytes } from '../../base/bytes'
import { parseDouble } from '../../base/double'
import type { Args } from '../../commands/args'
import { NO_BLOCK, type Block } from '../../memory/heap'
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
/** A shorter skiplist stays in the cache by itself. */
const LONG_SKIPLIST = 16_384

// These have the processor fetch together what some commands will probably look up. In a large table, waiting for
// memory one name at a time is a third of a command's cost.

export function prefetchKeys({ db }: Session, commands: readonly Args[]): void {
  db.table.cells.prefetch(wordsAt(commands, FIRST_KEY))
}

/** For commands of one name and length, on one key. */
export function prefetchMembers({ db, keyspace }: Session, commands: readonly Args[]): void {
  const key = commands[0]!.at(FIRST_KEY)
  const cell = db.table.cells.find(key)
  for (const args of commands) args.at(FIRST_KEY).hash = key.hash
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
  if (list.length < LONG_SKIPLIST || last <= FIRST_MEMBER || commands[0]!.keyword(0) !== 'ZADD') return
  const nodes: Block[] = []
  const scores: number[] = []
  for (const args of commands) {
    const node = table.find(args.at(last))
    if (node !== NO_BLOCK) nodes.push(node)
    scores.push(parseDouble(args.at(last - 1)) ?? 0)
  }
  prefetchPaths(list, nodes, scores)
}

function wordsAt(commands: readonly Args[], index: number): Bytes[] {
  const words: Bytes[] = []
  for (const args of commands) if (args.has(index)) words.push(args.at(index))
  return words
}
