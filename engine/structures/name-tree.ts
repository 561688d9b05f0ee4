import type { Bytes } from '../base/bytes'
import { Heap, NO_BLOCK, type Block } from '../memory/heap'
import { Records } from './records'

/** Stands for one name until it is removed. Never 0, and fit to be the group of other names. */
export type NameEntry = Block

/** For names that need no groups. */
export const SOLE_GROUP = 0

// A slot starts with its name's first eight bytes, so most comparisons never leave the node.
const GROUP = 0
const HIGH = 1
const LOW = 2
const RECORD = 3
const SLOT_WORDS = 4

const TALLY_WORD = 1

/** A leaf's slots are its entries. A branch's slot is a copy of the first entry under that child. */
interface TreeNode {
  readonly slots: Block
  readonly children: TreeNode[] | null
  length: number
  /** The entries under this node. */
  total: number
}

/**
 * A set of names off the JavaScript heap, ordered by an int32 group and then by bytes, with a number to
 * each. It is a B+tree whose nodes count their entries, so that ranks take logarithmic time as well.
 * With a heap of its own, it needs no releasing.
 */
export class NameTree {
  private readonly records: Records
  private root: TreeNode

  // What the current search is for, and whether it has met that name.
  private group = 0
  private high = 0
  private low = 0
  private found = NO_BLOCK

  constructor(
    private readonly heap = new Heap(),
    private readonly slotsPerNode = 128,
  ) {
    this.records = new Records(heap, 2)
    this.root = this.createNode(null)
  }

  get size(): number {
    return this.root.total
  }

  /** Good until the entry is removed. */
  nameOf(entry: NameEntry): Bytes {
    return this.records.name(entry)
  }

  tallyOf(entry: NameEntry): number {
    return this.heap.word(entry, TALLY_WORD)
  }

  /** Returns the new tally. It starts at 0. */
  addToTally(entry: NameEntry, amount: number): number {
    const tally = this.tallyOf(entry) + amount
    this.heap.setWord(entry, TALLY_WORD, tally)
    return tally
  }

  find(group: number, name: Bytes): NameEntry | undefined {
    this.aimAt(group, name)
    for (let node: TreeNode | undefined = this.root; node;) {
      const before = this.slotsUpTo(node, name)
      if (this.found !== NO_BLOCK) return this.found
      node = node.children?.[Math.max(0, before - 1)]
    }
    return undefined
  }

  /** How many entries come before this name, which need not be in the tree. */
  rank(group: number, name: Bytes): number {
    this.aimAt(group, name)
    let node = this.root
    let rank = 0
    while (node.children) {
      const child = Math.max(0, this.slotsUpTo(node, name) - 1)
      for (let i = 0; i < child; i++) rank += node.children[i]!.total
      node = node.children[child]!
    }
    return rank + this.slotsUpTo(node, name) - Number(this.found !== NO_BLOCK)
  }

  /** `rank` must be below `size`. */
  at(rank: number): NameEntry {
    let node = this.root
    while (node.children) {
      let child = 0
      while (rank >= node.children[child]!.total) rank -= node.children[child++]!.total
      node = node.children[child]!
    }
    return this.heap.link(node.slots, rank * SLOT_WORDS + RECORD)
  }

  /** Returns the name's entry, which is a new one only if `size` has grown. */
  add(group: number, name: Bytes): NameEntry {
    this.aimAt(group, name)
    if (this.addUnder(this.root, name) && this.root.length === this.slotsPerNode) {
      const full = this.root
      this.root = this.createNode([])
      this.root.total = full.total
      this.insertChild(this.root, 0, full)
      this.split(this.root, 0)
    }
    return this.found
  }

  /** Whether the name was there. */
  remove(group: number, name: Bytes): boolean {
    this.aimAt(group, name)
    if (!this.removeUnder(this.root, name)) return false
    this.heap.free(this.found)
    while (this.root.children?.length === 1) {
      this.heap.free(this.root.slots)
      this.root = this.root.children[0]!
    }
    return true
  }

  private addUnder(node: TreeNode, name: Bytes): boolean {
    const before = this.slotsUpTo(node, name)
    if (this.found !== NO_BLOCK) return false
    if (node.children) {
      const index = Math.max(0, before - 1)
      const child = node.children[index]!
      if (!this.addUnder(child, name)) return false
      if (before === 0) this.copySlots(child, 0, 1, node, 0)
      if (child.length === this.slotsPerNode) this.split(node, index)
    } else {
      this.found = this.records.create(name)
      this.copySlots(node, before, node.length++, node, before + 1)
      const at = before * SLOT_WORDS
      this.heap.setWord(node.slots, at + GROUP, this.group)
      this.heap.setWord(node.slots, at + HIGH, this.high)
      this.heap.setWord(node.slots, at + LOW, this.low)
      this.heap.setWord(node.slots, at + RECORD, this.found)
    }
    node.total++
    return true
  }

  private removeUnder(node: TreeNode, name: Bytes): boolean {
    const index = this.slotsUpTo(node, name) - 1
    if (index < 0) return false
    if (node.children) {
      const child = node.children[index]!
      if (!this.removeUnder(child, name)) return false
      if (child.length === 0) this.removeChild(node, index)
      else {
        this.copySlots(child, 0, 1, node, index)
        this.mergeIfSparse(node, index)
        this.mergeIfSparse(node, index - 1)
      }
    } else if (this.found === NO_BLOCK) return false
    else this.copySlots(node, index + 1, node.length--, node, index)
    node.total--
    return true
  }

  private split(parent: TreeNode, index: number): void {
    const left = parent.children![index]!
    const kept = left.length >>> 1
    const right = this.createNode(left.children?.splice(kept) ?? null)
    this.copySlots(left, kept, left.length, right, 0)
    right.length = left.length - kept
    right.total = right.children?.reduce((sum, child) => sum + child.total, 0) ?? right.length
    left.length = kept
    left.total -= right.total
    this.insertChild(parent, index + 1, right)
  }

  /** Joins a child and the next when together they would fill no more than half a node. */
  private mergeIfSparse(parent: TreeNode, index: number): void {
    if (index < 0 || index + 1 >= parent.length) return
    const left = parent.children![index]!
    const right = parent.children![index + 1]!
    if (left.length + right.length > this.slotsPerNode / 2) return
    this.copySlots(right, 0, right.length, left, left.length)
    left.children?.push(...right.children!)
    left.length += right.length
    left.total += right.total
    this.removeChild(parent, index + 1)
  }

  private insertChild(parent: TreeNode, index: number, child: TreeNode): void {
    parent.children!.splice(index, 0, child)
    this.copySlots(parent, index, parent.length++, parent, index + 1)
    this.copySlots(child, 0, 1, parent, index)
  }

  private removeChild(parent: TreeNode, index: number): void {
    this.heap.free(parent.children!.splice(index, 1)[0]!.slots)
    this.copySlots(parent, index + 1, parent.length--, parent, index)
  }

  private createNode(children: TreeNode[] | null): TreeNode {
    return { slots: this.heap.allocate(this.slotsPerNode * SLOT_WORDS * 4), children, length: 0, total: 0 }
  }

  private copySlots(source: TreeNode, from: number, to: number, target: TreeNode, at: number): void {
    const words = this.heap.words(source.slots)
    const start = this.firstWord(source, from)
    const end = this.firstWord(source, to)
    if (source === target) words.copyWithin(this.firstWord(target, at), start, end)
    else this.heap.words(target.slots).set(words.subarray(start, end), this.firstWord(target, at))
  }

  private firstWord(node: TreeNode, slot: number): number {
    return (this.heap.offset(node.slots) >>> 2) + slot * SLOT_WORDS
  }

  private aimAt(group: number, name: Bytes): void {
    this.group = group
    this.high = orderedWord(name, 0)
    this.low = orderedWord(name, 4)
    this.found = NO_BLOCK
  }

  /** How many of the node's slots are not after the name that was aimed at. */
  private slotsUpTo(node: TreeNode, name: Bytes): number {
    const words = this.heap.words(node.slots)
    const first = this.firstWord(node, 0)
    let from = 0
    let to = node.length
    while (from < to) {
      const middle = (from + to) >>> 1
      const at = first + middle * SLOT_WORDS
      const record = words[at + RECORD] as Block
      const order =
        words[at + GROUP]! - this.group ||
        words[at + HIGH]! - this.high ||
        words[at + LOW]! - this.low ||
        this.records.name(record).compare(name)
      if (order === 0) {
        this.found = record
        return middle + 1
      }
      if (order < 0) from = middle + 1
      else to = middle
    }
    return from
  }
}

/** Four bytes, padded with zeros, as an int32 that sorts as they do. */
function orderedWord(name: Bytes, from: number): number {
  let word = 0
  for (let i = from; i < from + 4; i++) word = (word << 8) | (i < name.length ? name.at(i) : 0)
  return word ^ 0x8000_0000
}
