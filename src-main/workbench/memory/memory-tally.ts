import type { JobControl, KeyFacts, KeyFeed } from '../../../engine'
import type { ExpirySpan, Tally } from '../../api/memory'
import { LargestKeys } from './largest-keys'
import { PrefixTree, type PrefixLimits } from './prefix-tree'

const day = 86_400_000
/** Each takes the keys with less than this long to live. */
const expirySpans: [ExpirySpan, number][] = [
  ['passed', 0],
  ['minute', 60_000],
  ['hour', 3_600_000],
  ['day', day],
  ['week', 7 * day],
  ['month', 30 * day],
  ['later', Infinity],
]

interface TallyOptions extends PrefixLimits {
  /** One byte per character. */
  separator: string
  /** What expiries are measured from. */
  now: number
  /** How many keys each list keeps, and how many bytes of each name. */
  keptKeys: number
  longestName: number
}

export class Tallies<Name extends string | number> extends Map<Name, Tally> {
  get largestFirst(): [Name, Tally][] {
    return [...this].sort(byMemory)
  }

  add(name: Name, { keys, memoryBytes }: Tally): void {
    const tally = this.get(name)
    if (!tally) return void this.set(name, { keys, memoryBytes })
    tally.keys += keys
    tally.memoryBytes += memoryBytes
  }
}

export function byMemory<Name>([nameA, a]: [Name, Tally], [nameB, b]: [Name, Tally]): number {
  return b.memoryBytes - a.memoryBytes || (nameA < nameB ? -1 : 1)
}

/** What one reading of the keys adds up to. The root of `prefixes` has the totals. */
export class MemoryTally {
  readonly types = new Tallies<string>()
  /** By type. */
  readonly encodings = new Map<string, Tallies<string>>()
  readonly databases = new Tallies<number>()
  readonly expiries = new Tallies<ExpirySpan>()
  readonly largest: LargestKeys
  readonly overruns: LargestKeys

  constructor(
    readonly prefixes: PrefixTree,
    private readonly options: TallyOptions,
  ) {
    this.largest = new LargestKeys(options.keptKeys, options.longestName)
    this.overruns = new LargestKeys(options.keptKeys, options.longestName)
    for (const [span] of expirySpans) this.expiries.add(span, { keys: 0, memoryBytes: 0 })
    this.expiries.add('never', { keys: 0, memoryBytes: 0 })
  }

  add(facts: KeyFacts): void {
    const { db, type, encoding, memoryBytes, expiresAt, overrun } = facts
    const one = { keys: 1, memoryBytes }
    if (!this.encodings.has(type)) this.encodings.set(type, new Tallies())
    this.encodings.get(type)!.add(encoding, one)
    this.types.add(type, one)
    this.databases.add(db, one)
    this.expiries.add(expiresAt === null ? 'never' : spanOf(expiresAt - this.options.now), one)
    this.prefixes.add(facts)
    this.largest.offer(facts)
    if (overrun) this.overruns.offer(facts)
  }
}

function spanOf(timeLeft: number): ExpirySpan {
  return expirySpans.find(([, end]) => timeLeft < end)![0]
}

/** Reads the feed once, or twice if it has more prefixes than there is room for. Every figure is exact. */
export async function tallyMemory(
  feed: KeyFeed,
  options: TallyOptions,
  { signal, onProgress }: JobControl = {},
): Promise<MemoryTally> {
  const prefixes = new PrefixTree(options.separator, options)

  async function read(earlierReadings: number): Promise<MemoryTally> {
    const tally = new MemoryTally(prefixes, options)
    await feed((facts) => tally.add(facts), {
      signal,
      onProgress: ({ fraction, keys }) =>
        onProgress?.({ fraction: (earlierReadings + fraction) / (prefixes.isCrowded ? 2 : 1), keys }),
    })
    return tally
  }

  const first = await read(0)
  if (!prefixes.isCrowded) return first
  prefixes.recount()
  return read(1)
}
