import type { Bytes, KeyFacts } from '../../../engine'

/** Beyond this, what comes before a separator is data rather than a prefix. */
const longestPrefix = 256

export interface PrefixLimits {
  depth: number
  /** Under one prefix. */
  siblings: number
  /** In all. */
  prefixes: number
}

export class Prefix {
  keys = 0
  memoryBytes = 0
  /** The type of all its keys, or null if they differ. */
  type: string | null = null
  /** By the part of the name that each adds, separator included, one byte per character. */
  children: Map<string, Prefix> | undefined = undefined
  /** The most that a child can have held when it was dropped. */
  droppedBytes: number

  /** `missedBytes` is the most that it can have held before, when it was dropped. */
  constructor(readonly missedBytes: number) {
    this.droppedBytes = missedBytes
  }

  get mostBytes(): number {
    return this.missedBytes + this.memoryBytes
  }

  count({ type, memoryBytes }: KeyFacts): void {
    this.type = this.keys === 0 || this.type === type ? type : null
    this.keys++
    this.memoryBytes += memoryBytes
  }
}

/**
 * Memory by prefix, in bounded room. When there are too many prefixes, the lighter half is dropped, as in lossy
 * counting: a heavy one survives wherever in the feed its keys come, but may have lost some of them. The tree
 * is then `crowded`, and a second reading, after `recount`, makes the figures of the survivors exact.
 */
export class PrefixTree {
  readonly root = new Prefix(0)
  isCrowded = false
  size = 0
  private grows = true

  constructor(
    private readonly separator: string,
    private readonly limits: PrefixLimits,
  ) {}

  add(facts: KeyFacts): void {
    const name = facts.key.excerpt(longestPrefix)
    let prefix: Prefix | undefined = this.root
    let overfull: Prefix | undefined
    for (let depth = 0, start = 0; prefix; depth++) {
      prefix.count(facts)
      const part = this.partAt(name, start)
      if (part === undefined || depth === this.limits.depth) break
      start += part.length
      const parent: Prefix = prefix
      prefix = parent.children?.get(part)
      if (prefix || !this.grows) continue
      ;(parent.children ??= new Map()).set(part, (prefix = new Prefix(parent.droppedBytes)))
      this.size++
      if (parent.children.size > this.limits.siblings) overfull = parent
    }
    if (overfull) this.dropLighterHalf([overfull])
    if (this.size > this.limits.prefixes) this.dropLighterHalf(prefixesFrom(this.root))
  }

  /** Keeps the prefixes, forgets their figures, and takes no new ones. */
  recount(): void {
    this.grows = false
    for (const prefix of prefixesFrom(this.root)) prefix.keys = prefix.memoryBytes = 0
  }

  /** The longest prefix of the name that is in the tree, and its length. */
  nearest(key: Bytes): [prefix: Prefix, length: number] {
    const name = key.excerpt(longestPrefix)
    for (let prefix = this.root, length = 0; ;) {
      const part = this.partAt(name, length)
      const child = part === undefined ? undefined : prefix.children?.get(part)
      if (!child) return [prefix, length]
      ;[prefix, length] = [child, length + part!.length]
    }
  }

  private partAt(name: string, start: number): string | undefined {
    const at = this.separator === '' ? -1 : name.indexOf(this.separator, start)
    return at < 0 ? undefined : name.slice(start, at + this.separator.length)
  }

  /** Of the children of these, each with all that is under it. */
  private dropLighterHalf(parents: Prefix[]): void {
    this.isCrowded = true
    const weights: number[] = []
    for (const { children } of parents) children?.forEach(({ mostBytes }) => weights.push(mostBytes))
    const median = Float64Array.from(weights).sort()[(weights.length - 1) >> 1]!
    // From the leaves up, so that nothing is taken off the size twice.
    for (const parent of parents.toReversed()) {
      parent.children?.forEach((child, part, children) => {
        if (child.mostBytes > median) return
        parent.droppedBytes = Math.max(parent.droppedBytes, child.mostBytes)
        this.size -= prefixesFrom(child).length
        children.delete(part)
      })
    }
  }
}

/** It and all under it, level by level. */
function prefixesFrom(top: Prefix): Prefix[] {
  const prefixes = [top]
  for (const { children } of prefixes) children?.forEach((child) => prefixes.push(child))
  return prefixes
}
