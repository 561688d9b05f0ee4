import { sameBytes } from '../base/buffers'
import { Bytes } from '../base/bytes'
import type { CommandError } from '../base/command-error'
import { parseDouble } from '../base/double'
import { INT64_MAX, parseInt64, type Int64 } from '../base/int64'
import { LongDouble } from '../base/long-double'
import { notFloat, notInteger, notPositive, outOfRange } from './errors'
import { keywordOf } from './keywords'

const LONGEST_QUOTE = 4096
const LINE_END_BYTES = 2

/** A command's arguments, with its name at index 0. They stay valid for as long as they are kept. */
export class Args {
  /** `spelledFrom` is where the whole command starts, if the arguments lie in its RESP. */
  constructor(
    readonly all: readonly Bytes[],
    private readonly spelledFrom?: number,
  ) {}

  /** The whole command in RESP, where that is at hand. */
  get spelling(): Bytes | undefined {
    if (this.spelledFrom === undefined) return undefined
    const { buffer, end } = this.at(this.length - 1)
    return new Bytes(buffer, this.spelledFrom, end + LINE_END_BYTES)
  }

  get length(): number {
    return this.all.length
  }

  get byteLength(): number {
    let sum = 0
    for (let index = 0; index < this.all.length; index++) sum += this.all[index]!.length
    return sum
  }

  has(index: number): boolean {
    return index < this.all.length
  }

  at(index: number): Bytes {
    return this.all[index]!
  }

  slice(from: number, to?: number): Bytes[] {
    return this.all.slice(from, to)
  }

  /** Whether both are spelled alike up to the end of their first argument. Then they have as many arguments. */
  startsLike(other: Args): boolean {
    if (this.spelledFrom === undefined || other.spelledFrom === undefined) return false
    if (!this.has(1) || !other.has(1)) return false
    const { buffer, end } = this.at(1)
    const theirs = other.at(1)
    return (
      end - this.spelledFrom === theirs.end - other.spelledFrom &&
      sameBytes(buffer, this.spelledFrom, end, theirs.buffer, other.spelledFrom)
    )
  }

  /** For how many of the arguments from `from` on `action` returns true. */
  countFrom(from: number, action: (argument: Bytes) => boolean): number {
    let count = 0
    for (let index = from; index < this.all.length; index++) if (action(this.all[index]!)) count++
    return count
  }

  /** In upper case, for comparing with option names. Empty where there is no argument. */
  keyword(index: number): string {
    return index >= 0 && this.has(index) ? keywordOf(this.at(index)) : ''
  }

  /** For quoting in an error, where Redis stops at the first zero byte. */
  quote(index: number, limit = LONGEST_QUOTE): string {
    return this.at(index).excerpt(limit).split('\0', 1).join()
  }

  int64(index: number, error = notInteger): Int64 {
    const value = parseInt64(this.at(index))
    if (value === undefined) throw error
    return value
  }

  /** A 64-bit integer, rounded beyond 2^53: right for indexes and counts. */
  integer(index: number, error = notInteger): number {
    return Number(this.int64(index, error))
  }

  /** `error`, if given, stands both for text that is no integer and for one out of range. */
  integerBetween(index: number, min: Int64, max: Int64, error?: CommandError): number {
    const value = this.int64(index, error)
    if (value < min || value > max) throw error ?? outOfRange(min, max)
    return Number(value)
  }

  integerFrom(index: number, min: number, error?: CommandError): number {
    return this.integerBetween(index, min, INT64_MAX, error)
  }

  int32(index: number, error?: CommandError): number {
    return this.integerBetween(index, -(2 ** 31), 2 ** 31 - 1, error)
  }

  /** Zero or more. */
  count(index: number, error = notPositive): number {
    return this.integerFrom(index, 0, error)
  }

  longDouble(index: number): LongDouble {
    const value = LongDouble.parse(this.at(index))
    if (!value) throw notFloat
    return value
  }

  double(index: number, error = notFloat): number {
    const value = parseDouble(this.at(index))
    if (value === undefined) throw error
    return value
  }
}
