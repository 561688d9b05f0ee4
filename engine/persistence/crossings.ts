import type { ClockSetting, StoreClock } from '../keyspace/store-clock'

const MOST_KEPT = 32

// A frozen clock falls behind real time, so each copy that is made meanwhile has its times moved by another amount.
const leadsUsed = new WeakMap<ClockSetting, number[]>()

/** The clock's lead, for times that are about to cross between it and real time. */
export function crossingLead({ lead, setting }: StoreClock): number {
  if (setting.frozenAt !== null)
    leadsUsed.set(setting, [lead, ...(leadsUsed.get(setting) ?? [])].slice(0, MOST_KEPT))
  return lead
}

/** The clock's lead, then those that copies were made with since it froze. */
export function leadsOf({ lead, setting }: StoreClock): [number, ...number[]] {
  return [lead, ...(leadsUsed.get(setting) ?? [])]
}
