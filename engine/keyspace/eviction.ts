import { randomBelow } from '../base/random'
import type { Block } from '../memory/heap'
import type { AccessTracker } from './access-tracker'
import type { Database } from './database'
import type { Keyspace } from './keyspace'

export const EVICTION_POLICIES = [
  'volatile-lru',
  'volatile-lfu',
  'volatile-random',
  'volatile-ttl',
  'volatile-lrm',
  'allkeys-lru',
  'allkeys-lfu',
  'allkeys-random',
  'allkeys-lrm',
  'noeviction',
] as const
type EvictionPolicy = (typeof EVICTION_POLICIES)[number]

export function accessTrackedBy(policy: EvictionPolicy): AccessTracker['tracks'] {
  return policy.endsWith('lfu') ? 'frequency' : policy.endsWith('lrm') ? 'last-write' : 'last-use'
}

/** Redis carries good candidates over from one eviction to the next; a wider sample does as well. */
const CANDIDATES_PER_SAMPLE = 3

/** Deletes the key that the policy values least among a random few. Returns whether there was one. */
export function evictOne(keyspace: Keyspace, policy: EvictionPolicy, samples: number): boolean {
  if (policy === 'noeviction') return false
  const { random, cells } = keyspace.space
  const volatileOnly = policy.startsWith('volatile')
  const candidatesIn = (db: Database): number => (volatileOnly ? db.table.deadlines.size : db.size)
  const total = keyspace.databases.reduce((sum, db) => sum + candidatesIn(db), 0)
  let victim: { db: Database; cell: Block; worth: number } | undefined
  for (let left = total > 0 ? samples * CANDIDATES_PER_SAMPLE : 0; left > 0; left--) {
    let index = randomBelow(random, total)
    const db = keyspace.databases.find((each) => (index -= candidatesIn(each)) < 0)!
    const { cells: table, deadlines } = db.table
    const sampled = volatileOnly ? deadlines.recordByIndex(~index) : table.random(random)
    const cell = policy === 'volatile-ttl' ? deadlines.earliestRecord : sampled
    const worth = worthOf(keyspace.access, policy, db, cell)
    if (!victim || worth < victim.worth) victim = { db, cell, worth }
  }
  if (!victim) return false
  if (victim.db.delete(cells.name(victim.cell).copy(), 'evicted')) keyspace.counters.evictedKeys++
  return true
}

function worthOf(access: AccessTracker, policy: EvictionPolicy, db: Database, cell: Block): number {
  if (policy.endsWith('random')) return 0
  if (policy === 'volatile-ttl') return db.table.deadlines.timeOf(cell)
  return access.tracks === 'frequency' ? access.frequency(cell) : -access.idleSeconds(cell)
}
