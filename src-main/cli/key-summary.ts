import { Bytes, type Keyspace } from '../../engine'

const LARGEST_SHOWN = 10
const KEYS_PER_SCAN = 1000
const COLON = 0x3a
/** Beyond these, what comes before a colon is an ID rather than a prefix, and is not tallied. */
const LONGEST_PREFIX = 256
const MOST_PREFIXES = 1_000_000

export interface Tally {
  keys: number
  memoryBytes: number
}

interface LargeKey {
  db: number
  key: Bytes
  type: string
  memoryBytes: number
}

export interface KeySummary extends Tally {
  expiring: number
  expired: number
  types: Record<string, Tally>
  databases: (Tally & { db: number })[]
  largestKeys: LargeKey[]
  /** Up to the first colon, across databases. */
  largestPrefixes: (Tally & { prefix: Bytes })[]
}

export function summarize(keyspace: Keyspace, now: number): KeySummary {
  const totals = { keys: 0, memoryBytes: 0, expiring: 0, expired: 0 }
  const [types, prefixes, databases] = [new Tallies<string>(), new Tallies<string>(), new Tallies<number>()]
  let largestKeys: LargeKey[] = []
  for (const db of keyspace.databases) {
    let cursor = 0
    do {
      cursor = db.scan(cursor, KEYS_PER_SCAN, (key, value) => {
        const { typeName: type, memoryBytes } = value
        const expiry = db.expiryOf(value)
        totals.keys++
        totals.memoryBytes += memoryBytes
        if (expiry !== undefined) totals.expiring++
        if (expiry !== undefined && expiry < now) totals.expired++
        types.add(type, memoryBytes)
        databases.add(db.index, memoryBytes)
        const prefix = key.excerpt(Math.min(key.view().indexOf(COLON) + 1, LONGEST_PREFIX))
        if (prefix.endsWith(':') && (prefixes.size < MOST_PREFIXES || prefixes.has(prefix)))
          prefixes.add(prefix, memoryBytes)
        const candidate = { db: db.index, key, type, memoryBytes }
        const smallest = largestKeys[LARGEST_SHOWN - 1]
        if (smallest && byKeySize(smallest, candidate) < 0) return
        largestKeys = [...largestKeys, { ...candidate, key: key.copy() }]
          .sort(byKeySize)
          .slice(0, LARGEST_SHOWN)
      })
    } while (cursor !== 0)
  }
  return {
    ...totals,
    types: Object.fromEntries(types.largestFirst),
    databases: [...databases].map(([db, tally]) => ({ db, ...tally })),
    largestKeys,
    largestPrefixes: prefixes.largestFirst
      .slice(0, LARGEST_SHOWN)
      .map(([prefix, tally]) => ({ prefix: Bytes.of(prefix), ...tally })),
  }
}

/** Names break ties, since the order of a scan differs from run to run. */
function byKeySize(a: LargeKey, b: LargeKey): number {
  return b.memoryBytes - a.memoryBytes || a.db - b.db || a.key.compare(b.key)
}

class Tallies<Name extends string | number> extends Map<Name, Tally> {
  get largestFirst(): [Name, Tally][] {
    return [...this].sort(
      ([nameA, a], [nameB, b]) => b.memoryBytes - a.memoryBytes || (nameA < nameB ? -1 : 1),
    )
  }

  add(name: Name, memoryBytes: number): void {
    const tally = this.get(name) ?? { keys: 0, memoryBytes: 0 }
    tally.keys++
    tally.memoryBytes += memoryBytes
    this.set(name, tally)
  }
}
