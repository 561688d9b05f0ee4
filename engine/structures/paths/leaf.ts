import type { Block } from '../../memory/heap'

/** Some neighbours in a `PathSet`, each with the number of folders that it shares with the one before it. */
export class Leaf {
  length = 0
  private readonly codes: Int32Array
  private readonly shared: Uint8Array
  /** How many share so many folders. */
  private readonly sharing: number[] = [0]

  constructor(capacity: number) {
    this.codes = new Int32Array(capacity)
    this.shared = new Uint8Array(capacity)
  }

  at(index: number): Block {
    return this.codes[index] as Block
  }

  /** How many of the first `end` share at most `depth` folders. */
  countUpTo(depth: number, end = this.length): number {
    const { sharing, shared } = this
    if (depth >= sharing.length - 1) return end
    let count = 0
    if (end === this.length) for (let folders = 0; folders <= depth; folders++) count += sharing[folders]!
    else for (let index = 0; index < end; index++) count += Number(shared[index]! <= depth)
    return count
  }

  /** The index of the `nth` of those. */
  indexOf(depth: number, nth: number): number {
    if (depth >= this.sharing.length - 1) return nth
    let index = 0
    while (this.shared[index]! > depth || nth-- > 0) index++
    return index
  }

  insert(index: number, code: Block, folders: number): void {
    if (index < this.length) this.shift(index, index + 1)
    this.length++
    this.codes[index] = code
    this.note(index, folders)
  }

  remove(index: number): void {
    this.sharing[this.shared[index]!]!--
    this.shift(index + 1, index)
    this.length--
  }

  setShared(index: number, folders: number): void {
    this.sharing[this.shared[index]!]!--
    this.note(index, folders)
  }

  /** Moves those from `start` on to the end of `target`. */
  moveTail(start: number, target: Leaf): void {
    for (let index = start; index < this.length; index++) {
      target.insert(target.length, this.at(index), this.shared[index]!)
      this.sharing[this.shared[index]!]!--
    }
    this.length = start
  }

  private note(index: number, folders: number): void {
    const { sharing } = this
    while (sharing.length <= folders) sharing.push(0)
    sharing[folders]!++
    this.shared[index] = folders
  }

  private shift(from: number, to: number): void {
    this.codes.copyWithin(to, from, this.length)
    this.shared.copyWithin(to, from, this.length)
  }
}
