import { expectWellFormed, tooLarge } from './problem'
import { largestPayload } from './limits'

/** Grows up to the largest payload. */
export class ByteWriter {
  length = 0
  private bytes = Buffer.alloc(64)

  get written(): Buffer {
    return this.bytes.subarray(0, this.length)
  }

  byte(byte: number): this {
    const at = this.extend(1)
    this.bytes[at] = byte
    return this
  }

  put(bytes: Uint8Array): this {
    const at = this.extend(bytes.length)
    this.bytes.set(bytes, at)
    return this
  }

  /** A negative value is written in two's complement. */
  bigEndian(value: bigint | number, width: number): this {
    for (let nth = width - 1; nth >= 0; nth--) this.byte(Number((BigInt(value) >> BigInt(8 * nth)) & 0xffn))
    return this
  }

  littleEndian(value: bigint | number, width: number): this {
    this.bigEndian(value, width).written.subarray(-width).reverse()
    return this
  }

  float(value: number, width: 4 | 8): this {
    const at = this.extend(width)
    if (width === 4) this.bytes.writeFloatBE(value, at)
    else this.bytes.writeDoubleBE(value, at)
    return this
  }

  varint(value: bigint | number): this {
    let rest = BigInt(value)
    for (; rest >= 0x80n; rest >>= 7n) this.byte(Number(rest & 0x7fn) | 0x80)
    return this.byte(Number(rest))
  }

  /** Writes again what began `distance` bytes ago, which may overlap what it writes. */
  copyBack(distance: number, length: number): void {
    expectWellFormed(distance > 0 && distance <= this.length)
    for (let at = this.extend(length); at < this.length; at++) this.bytes[at] = this.bytes[at - distance]!
  }

  private extend(by: number): number {
    const start = this.length
    if (start + by > largestPayload) throw tooLarge()
    if (start + by > this.bytes.length) this.bytes = Buffer.concat([this.written], 2 * (start + by))
    this.length += by
    return start
  }
}
