import { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { Slices, STEP_BYTES, type JobControl, type Work } from '../persistence/work'
import type { Value } from '../values/value'
import { Deadlines } from './deadlines'
import {
  changeOf,
  type Change,
  type Content,
  type ElementChange,
  type ElementChanges,
} from './element-change'
import { runInSlices, whileUnchanged } from './guarded-work'
import { partsOf, valueChanges } from './value-changes'

/** How much that is the same a stretch shows ahead of a difference. */
const LEAD_BYTES = 16

/** `head` starts at `offset` in a value of `length` bytes. */
interface Stretch {
  head: Buffer
  offset: number
  length: number
}

export interface Detail {
  change: Change
  part: ElementChange['part']
  name: Stretch
  before: Stretch | null
  after: Stretch | null
}

interface DetailRequest extends JobControl {
  db: number
  key: Bytes
  deadlines?: Deadlines
  /** Which differences to keep. The rest are only counted. */
  start: number
  count: number
  /** A longer value is cut to a stretch around its first difference. */
  longest: number
  /** Hears of each that is kept, perhaps from inside a write. */
  onDetail(detail: Detail): void
}

/**
 * Goes through the differences within one key, as it is now, and returns how many there are.
 * Where one side lacks the key, they are all that the other holds.
 */
export async function detailKey(a: Keyspace, b: Keyspace, request: DetailRequest): Promise<number> {
  const { db, key, start, count, longest, deadlines = new Deadlines() } = request
  let total = 0

  function* keep(found: ElementChange): Work {
    const [name, before, after] = [found.name, found.before, found.after].map(toBytes)
    const offset = before && after && longest < Infinity ? yield* offsetOfDifference(before, after) : 0
    const stretchOf = (bytes: Bytes, from: number): Stretch => {
      const head = Buffer.from(bytes.slice(from, Math.min(bytes.length, from + longest)).view())
      return { head, offset: from, length: bytes.length }
    }
    request.onDetail({
      change: changeOf(found),
      part: found.part,
      name: stretchOf(name!, 0),
      before: before ? stretchOf(before, offset) : null,
      after: after ? stretchOf(after, offset) : null,
    })
  }

  function* detail(): Work {
    for (const found of keyChanges(a, b, db, key, deadlines)) {
      if (found && total++ >= start && total <= start + count) yield* keep(found)
      yield
    }
  }

  const slices = new Slices(request, () => ({ fraction: 0, keys: total }))
  await runInSlices([a, b], slices, whileUnchanged([a, b], db, key, detail()))
  return total
}

function* keyChanges(a: Keyspace, b: Keyspace, db: number, key: Bytes, deadlines: Deadlines): ElementChanges {
  const sides = [a.databases[db]!, b.databases[db]!]
  const [before, after] = sides.map((database) => database.peek(key))
  const [was, is] = [before, after].map((value, side) => value && sides[side]!.expiryOf(value))
  const isRetyped = before?.typeName !== after?.typeName
  if (isRetyped) yield { part: 'type', name: '', before: before?.typeName, after: after?.typeName }
  if (!deadlines.agree(was, is)) {
    const [first, second] = [before && deadlines.describe(0, was), after && deadlines.describe(1, is)]
    yield { part: 'expiry', name: '', before: first, after: second }
  }
  if (before && after && !isRetyped) return yield* valueChanges(before, after, deadlines)
  if (before) yield* removalOf(before)
  if (after) yield* partsOf(after)
}

function* removalOf(value: Value): ElementChanges {
  for (const part of partsOf(value)) yield part && { ...part, before: part.after, after: part.before }
}

function toBytes(content: Content | undefined): Bytes | undefined {
  return typeof content === 'string' ? Bytes.of(content) : content
}

/** 0 where the difference is near enough to be seen from the start. */
function* offsetOfDifference(a: Bytes, b: Bytes): Work<number> {
  const shared = Math.min(a.length, b.length)
  let at = 0
  while (at + STEP_BYTES <= shared && a.slice(at, at + STEP_BYTES).equals(b.slice(at, at + STEP_BYTES))) {
    at += STEP_BYTES
    yield
  }
  while (at < shared && a.at(at) === b.at(at)) at++
  if (at <= 2 * LEAD_BYTES) return 0
  let offset = at - LEAD_BYTES
  // Not from the middle of a UTF-8 character.
  for (let back = 0; back < 3 && a.at(offset) >> 6 === 2; back++) offset--
  return offset
}
