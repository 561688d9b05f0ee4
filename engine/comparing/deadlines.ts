import type { Int64 } from '../base/int64'
import { shiftDeadline } from '../keyspace/time-shift'
import { NEVER } from '../values/hash'

/** How one side's times stand to real time. */
export interface TimeBasis {
  /** How far they are ahead. Any but the first are what a copy of them may have been moved by. */
  leads: readonly [number, ...number[]]
  /** By how many milliseconds they may be off. */
  slack: number
}

export const REAL_TIMES: TimeBasis = { leads: [0], slack: 0 }

type Deadline = Int64 | undefined

/** Tells whether two expiries, each by the clock of its side, are copies of one. */
export class Deadlines {
  private readonly gaps: number[]
  private readonly slack: number

  constructor(private readonly bases: readonly [TimeBasis, TimeBasis] = [REAL_TIMES, REAL_TIMES]) {
    const [first, second] = bases
    this.gaps = first.leads.flatMap((lead) => second.leads.map((other) => other - lead))
    this.slack = Math.max(first.slack, second.slack)
  }

  agree(a: Deadline, b: Deadline): boolean {
    if (isNever(a) || isNever(b)) return isNever(a) && isNever(b)
    const gap = typeof a === 'number' && typeof b === 'number' ? b - a : Number(BigInt(b!) - BigInt(a!))
    return this.gaps.some((expected) => Math.abs(gap - expected) <= this.slack)
  }

  /** In real time and UTC, so that it reads the same in a terminal, a window and a file. */
  describe(side: 0 | 1, time: Deadline): string {
    return describeExpiry(isNever(time) ? undefined : shiftDeadline(time!, -this.bases[side].leads[0]))
  }
}

export function describeExpiry(time: Deadline): string {
  if (isNever(time)) return 'never'
  const date = new Date(Number(time))
  return Number.isNaN(date.getTime()) ? `${time!.toString()} ms` : date.toISOString()
}

function isNever(time: Deadline): boolean {
  return time === undefined || time === NEVER
}
