import { Bytes, feedOfKeys, type JobControl, type Keyspace } from '../../engine'
import type { Tally } from '../api/memory'
import { byMemory, tallyMemory } from '../workbench/memory/memory-tally'

const LARGEST_SHOWN = 10
const MOST_PREFIXES = 1_000_000

export interface KeySummary extends Tally {
  expiring: number
  expired: number
  types: Record<string, Tally>
  databases: (Tally & { db: number })[]
  largestKeys: { db: number; key: Bytes; type: string; memoryBytes: number }[]
  /** Up to the first colon, across databases. */
  largestPrefixes: (Tally & { prefix: Bytes })[]
}

export async function summarize(keyspace: Keyspace, now: number, control: JobControl): Promise<KeySummary> {
  const { prefixes, expiries, types, databases, largest } = await tallyMemory(
    feedOfKeys(keyspace, null),
    {
      separator: ':',
      now,
      depth: 1,
      siblings: MOST_PREFIXES,
      prefixes: MOST_PREFIXES,
      keptKeys: LARGEST_SHOWN,
      longestName: Infinity,
    },
    control,
  )
  const { keys, memoryBytes, children = [] } = prefixes.root
  return {
    keys,
    memoryBytes,
    expiring: keys - expiries.get('never')!.keys,
    expired: expiries.get('passed')!.keys,
    types: Object.fromEntries(types.largestFirst),
    databases: [...databases].map(([db, tally]) => ({ db, ...tally })),
    largestKeys: largest.largestFirst.map(({ db, key, type, memoryBytes }) => ({
      db,
      key,
      type,
      memoryBytes,
    })),
    largestPrefixes: [...children]
      .sort(byMemory)
      .slice(0, LARGEST_SHOWN)
      .map(([prefix, { keys, memoryBytes }]) => ({ prefix: Bytes.of(prefix), keys, memoryBytes })),
  }
}
