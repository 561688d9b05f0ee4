import type { KeyFacts } from '../../../engine'

export interface KeptKey extends KeyFacts {
  /** Of the whole name, which `key` may be cut short of. */
  nameLength: number
}

/** Keeps the largest of the keys that it is offered. */
export class LargestKeys {
  offered = 0
  private readonly kept: KeptKey[] = []
  private smallest: KeptKey | undefined

  constructor(
    private readonly most: number,
    private readonly longestName: number,
  ) {}

  get largestFirst(): readonly KeptKey[] {
    this.trim()
    return this.kept
  }

  offer(facts: KeyFacts): void {
    this.offered++
    if (this.smallest && bySize(this.smallest, facts) < 0) return
    const { key } = facts
    const start = key.slice(0, Math.min(key.length, this.longestName))
    this.kept.push({ ...facts, key: start.copy(), nameLength: key.length })
    if (this.kept.length === 2 * this.most) this.trim()
  }

  private trim(): void {
    this.kept.sort(bySize).splice(this.most)
    this.smallest = this.kept[this.most - 1]
  }
}

/** Names break ties, since the order of a scan differs from run to run. */
function bySize(a: KeyFacts, b: KeyFacts): number {
  return b.memoryBytes - a.memoryBytes || a.db - b.db || a.key.compare(b.key)
}
