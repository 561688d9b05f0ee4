import type { Block } from '../../memory/heap'
import { Leaf } from './leaf'
import type { PathCode } from './path-code'

/** A leaf's number, and an index into it or just past its end. */
interface Spot {
  leaf: number
  index: number
}

/**
 * Stored codes in order. A code that shares at most `depth` folders with the one before it is the first of its
 * folder at that depth, so counting those numbers the folders, and no folder has to be stored.
 */
export class Leaves {
  size = 0
  /** Only a lone leaf can be empty. */
  private readonly leaves: Leaf[]
  /** By depth: how many such codes come before each leaf. Worked out when first asked for after a change. */
  private totals: (Int32Array | undefined)[] = []

  constructor(
    private readonly code: PathCode,
    private readonly capacity: number,
  ) {
    this.leaves = [new Leaf(capacity)]
  }

  /** Of the first code that is not before the one that `code` holds. */
  seek(): Spot {
    const { leaves, code } = this
    let leaf = 0
    for (let end = leaves.length; end - leaf > 1;) {
      const middle = (leaf + end) >>> 1
      if (code.orderOf(leaves[middle]!.at(0)) <= 0) leaf = middle
      else end = middle
    }
    const found = leaves[leaf]!
    let index = 0
    for (let end = found.length; index < end;) {
      const middle = (index + end) >>> 1
      if (code.orderOf(found.at(middle)) < 0) index = middle + 1
      else end = middle
    }
    return { leaf, index }
  }

  /** Undefined past the leaf's end. */
  at({ leaf, index }: Spot): Block | undefined {
    return index < this.leaves[leaf]!.length ? this.leaves[leaf]!.at(index) : undefined
  }

  /** How many codes before the spot share at most `depth` folders. */
  countBefore({ leaf, index }: Spot, depth: number): number {
    return this.totalsOf(depth)[leaf]! + this.leaves[leaf]!.countUpTo(depth, index)
  }

  /** Of the `nth` code that shares at most `depth` folders, or of the end if there are no more. */
  spotOf(nth: number, depth: number): Spot {
    const { leaves } = this
    const totals = this.totalsOf(depth)
    if (nth >= totals[leaves.length]!) return { leaf: leaves.length - 1, index: leaves.at(-1)!.length }
    let leaf = 0
    for (let end = leaves.length; end - leaf > 1;) {
      const middle = (leaf + end) >>> 1
      if (totals[middle]! <= nth) leaf = middle
      else end = middle
    }
    return { leaf, index: leaves[leaf]!.indexOf(depth, nth - totals[leaf]!) }
  }

  insert({ leaf, index }: Spot, stored: Block): void {
    const found = this.leaves[leaf]!
    found.insert(index, stored, 0)
    this.noteShared(leaf, index)
    this.noteShared(leaf, index + 1)
    if (found.length === this.capacity) {
      this.leaves.splice(leaf + 1, 0, new Leaf(this.capacity))
      found.moveTail(found.length >>> 1, this.leaves[leaf + 1]!)
    }
    this.resize(1)
  }

  remove({ leaf, index }: Spot): void {
    const { leaves } = this
    leaves[leaf]!.remove(index)
    if (leaves[leaf]!.length === 0 && leaves.length > 1) leaves.splice(leaf, 1)
    this.noteShared(leaf, index)
    this.mergeIfSparse(leaf)
    this.mergeIfSparse(leaf - 1)
    this.resize(-1)
  }

  /** For codes that are in order, and after all that are here. Their leaves are left some room. */
  append(codes: Int32Array): void {
    const { leaves, code, capacity } = this
    const full = Math.floor(capacity * 0.9)
    let leaf = leaves.at(-1)!
    let previous = leaf.length > 0 ? leaf.at(leaf.length - 1) : undefined
    for (let nth = 0; nth < codes.length; nth++) {
      const stored = codes[nth] as Block
      if (leaf.length >= full) leaves.push((leaf = new Leaf(capacity)))
      leaf.insert(leaf.length, stored, previous === undefined ? 0 : code.sharedFolders(previous, stored))
      previous = stored
    }
    this.resize(codes.length)
  }

  /** For a code that has a new one before it. An index past a leaf's end means the next leaf's first. */
  private noteShared(leaf: number, index: number): void {
    const found = this.leaves[leaf]
    if (!found) return
    if (index >= found.length) return this.noteShared(leaf + 1, 0)
    const before = index > 0 ? found : this.leaves[leaf - 1]
    const previous = before?.at((index || before.length) - 1)
    found.setShared(index, previous === undefined ? 0 : this.code.sharedFolders(previous, found.at(index)))
  }

  /** Joins a leaf and the next when together they would fill no more than half of one. */
  private mergeIfSparse(leaf: number): void {
    if (leaf < 0 || leaf + 1 >= this.leaves.length) return
    const [left, right] = [this.leaves[leaf]!, this.leaves[leaf + 1]!]
    if (left.length + right.length > this.capacity / 2) return
    right.moveTail(0, left)
    this.leaves.splice(leaf + 1, 1)
  }

  private resize(by: number): void {
    this.size += by
    if (this.totals.length > 0) this.totals = []
  }

  private totalsOf(depth: number): Int32Array {
    const known = this.totals[depth]
    if (known) return known
    const totals = new Int32Array(this.leaves.length + 1)
    this.leaves.forEach((leaf, nth) => (totals[nth + 1] = totals[nth]! + leaf.countUpTo(depth)))
    return (this.totals[depth] = totals)
  }
}
