import { Bytes } from '../../../engine'

const smallestBuffer = 64
const nothing = Buffer.alloc(0)

/** Copies of a few words in one buffer, which serves again after `clear`. */
export class PackedWords {
  private buffer = nothing
  private readonly ends: number[] = []
  private count = 0

  /** Good until `clear`. */
  get all(): Bytes[] {
    const { buffer, ends } = this
    return ends.slice(0, this.count).map((end, at) => new Bytes(buffer, ends[at - 1] ?? 0, end))
  }

  /** Only its first `longest` bytes. */
  add(word: Bytes, longest: number): void {
    const head = word.length > longest ? word.slice(0, longest) : word
    const start = this.count === 0 ? 0 : this.ends[this.count - 1]!
    const end = start + head.length
    if (end > this.buffer.length) {
      const larger = Buffer.alloc(Math.max(smallestBuffer, end + start))
      larger.set(this.buffer)
      this.buffer = larger
    }
    head.copyTo(this.buffer, start)
    this.ends[this.count++] = end
  }

  clear(): void {
    this.count = 0
  }
}
