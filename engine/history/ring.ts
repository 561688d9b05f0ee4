import { LENGTH_AT } from './record-format'

const PAGE_BYTES = 128 * 1024

/** Records lie back to back from its start, and have the IDs from `firstId` on. */
export interface RingPage {
  readonly buffer: Buffer
  readonly firstId: number
  count: number
}

/** Records in pages outside the JavaScript heap. Past the budget, the oldest page makes room. */
export class Ring {
  /** Oldest first. */
  readonly pages: RingPage[] = []
  bytes = 0
  /** How many records have made room. */
  dropped = 0
  private current: RingPage = { buffer: Buffer.alloc(0), firstId: 0, count: 0 }

  constructor(public budget: number) {}

  get firstId(): number {
    return this.pages[0]?.firstId ?? this.nextId
  }

  get nextId(): number {
    return this.current.firstId + this.current.count
  }

  newPage(bytes: number): Buffer {
    const size = Math.max(bytes, PAGE_BYTES)
    const { current, pages } = this
    // Its only record has outgrown it.
    if (current.count === 0 && pages.at(-1) === current) this.bytes -= pages.pop()!.buffer.length
    const spare = this.trim(size).find((buffer) => buffer.length === size && buffer !== current.buffer)
    this.current = { buffer: spare ?? Buffer.allocUnsafeSlow(size), firstId: this.nextId, count: 0 }
    pages.push(this.current)
    this.bytes += size
    return this.current.buffer
  }

  added(): void {
    this.current.count++
  }

  /** Drops pages until so many more bytes fit, and returns their memory. */
  trim(room = 0): Buffer[] {
    const freed: Buffer[] = []
    while (this.pages.length > 0 && this.bytes + room > this.budget) {
      const { buffer, count } = this.pages.shift()!
      this.bytes -= buffer.length
      this.dropped += count
      freed.push(buffer)
    }
    return freed
  }

  /** Whoever writes to it must start on a new page. */
  clear(): void {
    this.pages.length = this.bytes = this.dropped = 0
    this.current = { buffer: Buffer.alloc(0), firstId: this.nextId, count: 0 }
  }

  find(id: number): [page: Buffer, start: number] | undefined {
    const page = this.pages.findLast(({ firstId }) => firstId <= id)
    return page && id < this.nextId ? [page.buffer, startsOf(page)[id - page.firstId]!] : undefined
  }
}

/** Where each of the page's records starts. */
export function startsOf({ buffer, count }: RingPage): number[] {
  const starts: number[] = []
  for (let at = 0; starts.length < count; at += buffer.readUInt32LE(at + LENGTH_AT)) starts.push(at)
  return starts
}
