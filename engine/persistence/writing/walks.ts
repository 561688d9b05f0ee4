import type { Bytes } from '../../base/bytes'
import type { Block } from '../../memory/heap'
import type { FieldVisitor } from '../../structures/fields'
import { HashTable } from '../../structures/hash-table'
import type { Skiplist } from '../../structures/skiplist'
import type { HashValue } from '../../values/hash'
import type { SetValue } from '../../values/set'
import type { ScoreVisitor, SortedSetValue } from '../../values/sorted-set'
import { IndexedScores } from '../../values/sorted-set/indexed-scores'
import type { Value } from '../../values/value'
import { STEP_BYTES, type Work } from '../work'
import { Sweep } from '../sweep'

/** How many stretches of a skiplist are followed side by side. */
const LANES = 8

// Each visits every element once, a step at a time. The value must not change until the work is done.

export function* walkSet(set: SetValue, visit: (member: Bytes) => void): Work {
  const { structure } = set
  if (!(structure instanceof HashTable)) return set.forEach(visit)
  yield* walkTable(structure, elementsPerStep(set), (record) => visit(structure.records.name(record)))
}

export function* walkHash(hash: HashValue, visit: FieldVisitor): Work {
  const { structure } = hash
  if (!(structure instanceof HashTable)) return hash.forEach(visit)
  yield* walkTable(structure, elementsPerStep(hash), hash.recordVisitor(visit))
}

export function* walkSortedSet(set: SortedSetValue, visit: ScoreVisitor, reverse = false): Work {
  const { structure, length } = set
  if (!(structure instanceof IndexedScores)) return set.forEach(visit, 0, length, reverse)
  const { list } = structure
  for (let done = 0, most = elementsPerStep(set); done < length; done += most) {
    const count = Math.min(most, length - done)
    const nodes = reverse
      ? nodesFrom(list, length - done - count, count).reverse()
      : nodesFrom(list, done, count)
    for (const node of nodes) visit(list.records.name(node as Block), list.score(node as Block))
    yield
  }
}

/** Following one chain would wait for memory at every node. */
function nodesFrom(list: Skiplist, rank: number, count: number): Int32Array {
  const nodes = new Int32Array(count)
  const laneLength = Math.ceil(count / LANES)
  for (let at = 0; at < count; at += laneLength) nodes[at] = list.nodeAt(rank + at)
  for (let along = 1; along < laneLength; along++)
    for (let at = along; at < count; at += laneLength) nodes[at] = list.next(nodes[at - 1] as Block)
  return nodes
}

function* walkTable(table: HashTable, count: number, visit: (record: Block) => void): Work {
  for (const sweep = new Sweep(table); !sweep.isOver; yield)
    for (const record of sweep.advance(count)) visit(record)
}

function elementsPerStep({ length, payloadBytes }: Value): number {
  return Math.ceil((length * STEP_BYTES) / payloadBytes)
}
