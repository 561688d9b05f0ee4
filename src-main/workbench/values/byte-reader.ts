import { expectWellFormed } from './problem'

/** Reads forward, and refuses any length that the bytes left cannot hold before making room for it. */
export class ByteReader {
  private at = 0

  constructor(private readonly bytes: Buffer) {}

  get left(): number {
    return this.bytes.length - this.at
  }

  peek(): number | undefined {
    return this.bytes[this.at]
  }

  byte(): number {
    expectWellFormed(this.left > 0)
    return this.bytes[this.at++]!
  }

  take(length: number | bigint): Buffer {
    expectWellFormed(length >= 0 && length <= this.left)
    return this.bytes.subarray(this.at, (this.at += Number(length)))
  }

  /** What comes before the next `delimiter`, which is passed too. */
  until(delimiter: string): Buffer {
    const taken = this.take(this.bytes.indexOf(delimiter, this.at) - this.at)
    this.at += delimiter.length
    return taken
  }

  expect(text: string): void {
    for (const character of text) expectWellFormed(this.byte() === character.charCodeAt(0))
  }

  bigEndian(width: number): bigint {
    return this.take(width).reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n)
  }

  littleEndian(width: number): bigint {
    return this.take(width).reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n)
  }

  varint(): bigint {
    let sum = 0n
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.byte()
      sum |= BigInt(byte & 0x7f) << shift
      expectWellFormed(shift < 63n || byte <= 1)
      if (byte < 0x80) return sum
    }
  }

  /** Each item takes at least a byte. */
  repeat<Item>(count: number | bigint, read: () => Item): Item[] {
    expectWellFormed(count <= this.left)
    const items: Item[] = []
    while (items.length < count) items.push(read())
    return items
  }
}

/** Bytes left over are refused, since saving would drop them. */
export function readAll<Value>(bytes: Buffer, read: (reader: ByteReader) => Value): Value {
  const reader = new ByteReader(bytes)
  const value = read(reader)
  expectWellFormed(reader.left === 0)
  return value
}
