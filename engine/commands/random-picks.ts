import { CommandError } from '../base/command-error'
import { INT64_MAX } from '../base/int64'
import { randomBelow, sample, type Random } from '../base/random'
import type { Args } from './args'
import { syntaxError } from './errors'

// What SRANDMEMBER, HRANDFIELD, ZRANDMEMBER and SPOP share.

/** Listing a collection this small costs less than seeking in it once per pick. */
const SMALL = 512
/** A few seconds' work, however small the collection. */
const MOST_REPEATS = 10_000_000
const tooManyRepeats = new CommandError(
  'ERR the reply is larger than 10 million picks; ask for less at a time',
)

export interface Pickable<Item> {
  length: number
  all(): Item[]
  one(): Item
  /** Equal for the same member. */
  identity(item: Item): unknown
}

/** Reads `count [WITH…]` from index 2 on. A negative count allows repeats. */
export function parsePickCount(args: Args, withKeyword?: string): { count: number; paired: boolean } {
  const count = args.integerBetween(2, -INT64_MAX, INT64_MAX)
  const paired = args.has(3)
  if (args.length > 4 || (paired && args.keyword(3) !== withKeyword)) throw syntaxError
  const exact = args.int64(2)
  if (paired && (exact > INT64_MAX / 2n || exact < -INT64_MAX / 2n))
    throw new CommandError('ERR value is out of range')
  return { count, paired }
}

/** How many items `forEachPick` will visit. */
export function pickTotal(count: number, length: number): number {
  if (length > 0 && -count > MOST_REPEATS) throw tooManyRepeats
  return length === 0 ? 0 : count < 0 ? -count : Math.min(count, length)
}

export function forEachPick<Item>(
  random: Random,
  source: Pickable<Item>,
  count: number,
  visit: (item: Item) => void,
): void {
  const { length } = source
  const total = pickTotal(count, length)
  const listed = length <= SMALL || total * 3 > length ? source.all() : undefined
  if (count < 0) {
    for (let left = total; left > 0; left--)
      visit(listed ? listed[randomBelow(random, length)]! : source.one())
  } else if (listed) {
    for (const item of total === length ? listed : sample(random, listed, total)) visit(item)
  } else {
    const seen = new Set<unknown>()
    while (seen.size < total) {
      const item = source.one()
      if (seen.size < seen.add(source.identity(item)).size) visit(item)
    }
  }
}
