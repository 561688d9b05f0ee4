import type { Bytes } from '../../base/bytes'
import { Heap, type Block } from '../../memory/heap'
import { prefetchBlocks } from '../../memory/prefetch-blocks'
import { CodeSort } from './code-sort'
import { Leaves } from './leaves'
import { PathCode, type PartKind } from './path-code'

/** Below this many folders, the rest of a name is one part, separators and all. */
export const DEEPEST_FOLDER = 32

/** Stands for one name until it is removed. Never 0. */
export type PathEntry = Block

const TAG_WORD = 0

/** A folder's path ends in the separator, and the root's is empty. Its depth is how many folders that names. */
export interface Folder {
  readonly path: Bytes
  readonly depth: number
}

/**
 * Names off the JavaScript heap, in the order of a tree of folders: in each, its folders and then its keys.
 * Keys have ranks, and so have the folders of each depth. A folder's children of one kind have ranks in a row.
 * With a heap of its own, it needs no releasing.
 */
export class PathSet {
  private readonly code: PathCode
  private readonly leaves: Leaves
  private staged = new Int32Array(0)
  private stagedCount = 0

  /** An empty separator makes no folders. */
  constructor(
    separator: Bytes,
    private readonly heap = new Heap(),
    leafCapacity = 512,
  ) {
    this.code = new PathCode(heap, separator, DEEPEST_FOLDER)
    this.leaves = new Leaves(this.code, leafCapacity)
  }

  get size(): number {
    return this.leaves.size
  }

  /** A copy. */
  nameOf(entry: PathEntry): Bytes {
    return this.code.decode(entry)
  }

  /** An int32 that is kept with the name. It starts at 0. */
  tagOf(entry: PathEntry): number {
    return this.heap.word(entry, TAG_WORD)
  }

  setTag(entry: PathEntry, tag: number): void {
    this.heap.setWord(entry, TAG_WORD, tag)
  }

  find(name: Bytes): PathEntry | undefined {
    this.code.setKey(name)
    return this.ifSought(this.leaves.at(this.leaves.seek()))
  }

  /** Returns the name's entry, which is a new one only if `size` has grown. */
  add(name: Bytes): PathEntry {
    const { code, leaves } = this
    code.setKey(name)
    const spot = leaves.seek()
    let entry = this.ifSought(leaves.at(spot))
    if (entry === undefined) leaves.insert(spot, (entry = code.store()))
    return entry
  }

  /** Whether the name was there. */
  remove(name: Bytes): boolean {
    const { code, leaves } = this
    code.setKey(name)
    const spot = leaves.seek()
    const entry = this.ifSought(leaves.at(spot))
    if (entry === undefined) return false
    leaves.remove(spot)
    this.heap.free(entry)
    return true
  }

  /** The fast way to fill an empty set: stage each name, and no name twice, then `settle`. */
  stage(name: Bytes): PathEntry {
    if (this.stagedCount === this.staged.length) {
      const grown = new Int32Array(Math.max(1024, 2 * this.stagedCount))
      grown.set(this.staged)
      this.staged = grown
    }
    return (this.staged[this.stagedCount++] = this.code.setKey(name).store())
  }

  /** Sorts what was staged into the set, which must not be changed meanwhile. It yields wherever it can be paused. */
  *settle(): Generator<void, void, void> {
    const { leaves } = this
    const codes = this.staged.subarray(0, this.stagedCount)
    this.staged = new Int32Array(0)
    this.stagedCount = 0
    for (const sorted of new CodeSort(this.heap, codes).run()) {
      const next = codes.subarray(leaves.size, sorted)
      prefetchBlocks(this.heap, next)
      leaves.append(next)
      yield
    }
    leaves.append(codes.subarray(leaves.size))
  }

  /** The rank of the first child whose name is not before `prefix`, or with `isPast` after all that start so. */
  rank(parent: Folder, kind: PartKind, prefix: Bytes, isPast = false): number {
    this.code.setPlace(parent.path, kind, prefix, isPast)
    return this.leaves.countBefore(this.leaves.seek(), kind === 'key' ? DEEPEST_FOLDER : parent.depth)
  }

  /** As `rank` for folders, but in the ranks of keys. */
  rankOfKeysBelow(parent: Folder, prefix: Bytes, isPast = false): number {
    this.code.setPlace(parent.path, 'folder', prefix, isPast)
    return this.leaves.countBefore(this.leaves.seek(), DEEPEST_FOLDER)
  }

  /** `rank` must be below `size`. */
  keyAt(rank: number): PathEntry {
    return this.leaves.at(this.leaves.spotOf(rank, DEEPEST_FOLDER))!
  }

  /** One of the parent's folders, and how many keys there are anywhere below it. */
  folderAt({ depth }: Folder, rank: number): Folder & { keys: number } {
    const { leaves } = this
    const [first, next] = [leaves.spotOf(rank, depth), leaves.spotOf(rank + 1, depth)]
    return {
      path: this.code.decode(leaves.at(first)!, depth + 1),
      depth: depth + 1,
      keys: leaves.countBefore(next, DEEPEST_FOLDER) - leaves.countBefore(first, DEEPEST_FOLDER),
    }
  }

  private ifSought(entry: PathEntry | undefined): PathEntry | undefined {
    return entry !== undefined && this.code.orderOf(entry) === 0 ? entry : undefined
  }
}
