/** Enough for a type's mark and a length. */
const longestHeader = 24

/** Cuts a stream of RESP into whole replies, looking at each byte once. */
export class ReplyFramer {
  private parts: Buffer[] = []
  private header = ''
  /** What is still to come of the reply: bytes of a string, and then items. */
  private bytesOwed = 0
  private itemsOwed = 1

  /** Returns the replies that the chunk completes. */
  push(chunk: Buffer): Buffer[] {
    const replies: Buffer[] = []
    let start = 0
    for (let at = 0; at < chunk.length;) {
      at = this.bytesOwed > 0 ? this.skipBytes(chunk, at) : this.readLine(chunk, at)
      if (this.bytesOwed > 0 || this.itemsOwed > 0) continue
      replies.push(Buffer.concat([...this.parts, chunk.subarray(start, at)]))
      this.parts = []
      this.itemsOwed = 1
      start = at
    }
    if (start < chunk.length) this.parts.push(chunk.subarray(start))
    return replies
  }

  private skipBytes(chunk: Buffer, at: number): number {
    const count = Math.min(this.bytesOwed, chunk.length - at)
    this.bytesOwed -= count
    return at + count
  }

  private readLine(chunk: Buffer, at: number): number {
    const newline = chunk.indexOf(0x0a, at)
    const end = newline < 0 ? chunk.length : newline + 1
    this.header += chunk.toString('latin1', at, Math.min(end, at + longestHeader - this.header.length))
    if (newline < 0) return end
    const mark = this.header[0]!
    const length = parseInt(this.header.slice(1))
    this.header = ''
    this.itemsOwed--
    if ('$='.includes(mark) && length >= 0) this.bytesOwed = length + 2
    else if ('*~>%'.includes(mark) && length > 0) this.itemsOwed += mark === '%' ? length * 2 : length
    return end
  }
}
