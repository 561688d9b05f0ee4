import type { Bytes } from '../../base/bytes'
import type { FieldVisitor } from '../../structures/fields'
import type { HashValue } from '../../values/hash'
import type { SetValue } from '../../values/set'
import type { ScoreVisitor, SortedSetValue } from '../../values/sorted-set'
import type { Value } from '../../values/value'
import { STEP_BYTES, type Work } from '../work'

// Each visits every element once, a step at a time. The value must not change until the work is done.

export function walkSet(set: SetValue, visit: (member: Bytes) => void): Work {
  return scanAll(set, (cursor, count) => set.scan(cursor, count, visit))
}

export function walkHash(hash: HashValue, visit: FieldVisitor): Work {
  return scanAll(hash, (cursor, count) => hash.scan(cursor, count, visit))
}

export function* walkSortedSet(set: SortedSetValue, visit: ScoreVisitor): Work {
  const { length } = set
  for (let from = 0, count = elementsPerStep(set); from < length; from += count) {
    set.forEach(visit, from, from + count)
    yield
  }
}

function* scanAll(value: Value, scan: (cursor: number, count: number) => number): Work {
  const count = elementsPerStep(value)
  for (let cursor = scan(0, count); cursor !== 0; cursor = scan(cursor, count)) yield
}

function elementsPerStep({ length, payloadBytes }: Value): number {
  return Math.ceil((length * STEP_BYTES) / payloadBytes)
}
