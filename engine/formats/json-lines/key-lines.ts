import { isUtf8 } from 'node:buffer'
import { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import { finish, STEP_BYTES, type Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'

export const JSON_LINES_VERSION = 1

/** From here on, bytes go on lines of their own, and the line only refers to them. */
const LONGEST_INLINE = 2 ** 20
/** No longer than a reference. */
const ALWAYS_INLINE = 16
/** Such data is not meant to be read, and JSON would spell it out at six characters a byte. */
const CONTROL_CHARACTER = /[^\P{Cc}\t\r\n]/u
/** JSON parsers put such names first, whatever their place in an object. */
const INDEX_NAME = /^"\d+"$/

/** A name and a value, both as JSON. */
export type Pair = [name: string, value: string]

/** Writes one key as one line, or as several where it is large. */
export class KeyLines {
  private readonly budget: number
  private properties: string[] = []
  private readonly sections = new Map<string, string[] | Pair[]>()
  /** Of the line so far. */
  private size = 0
  /** Bytes in the item that is being made. */
  private unplaced = 0
  private part = 1
  private blobs = 0

  constructor(
    private readonly output: Output,
    private readonly db: number,
    private readonly key: Bytes,
    private readonly type: string,
    lineBytes: number,
  ) {
    // Every part repeats the key, which must not outweigh it.
    this.budget = Math.max(lineBytes, key.length * 2)
  }

  /** As JSON. */
  bytes(bytes: Bytes): string {
    if (bytes.length > ALWAYS_INLINE && this.unplaced + bytes.length > LONGEST_INLINE)
      return finish(this.blob(bytes))
    this.unplaced += bytes.length
    return inline(bytes.view())
  }

  /** Sets a property to bytes of any length. */
  *setBytes(name: string, bytes: Bytes): Work {
    this.set(name, bytes.length > LONGEST_INLINE ? yield* this.blob(bytes) : this.bytes(bytes))
  }

  set(name: string, json: string): void {
    this.properties.push(`"${name}":${json}`)
  }

  /** Call before making each item, so that an item and its like in other sections share a line. */
  nextItem(): void {
    if (this.size >= this.budget) this.flush(true)
    this.unplaced = 0
  }

  add(section: string, item: string | Pair): void {
    this.size += 2 + (typeof item === 'string' ? item.length : item[0].length + item[1].length)
    const items: (string | Pair)[] | undefined = this.sections.get(section)
    if (items) items.push(item)
    else this.sections.set(section, [item] as string[] | Pair[])
  }

  end(): void {
    this.flush(false)
  }

  private flush(hasMore: boolean): void {
    this.unplaced = 0
    const identity = `"db":${this.db},"key":${this.bytes(this.key)},"type":${JSON.stringify(this.type)}`
    const properties = [identity, ...(this.part > 1 ? [`"part":${this.part}`] : []), ...this.properties]
    for (const [name, items] of this.sections)
      properties.push(
        `"${name}":${typeof items[0] === 'string' ? `[${items.join()}]` : pairs(items as Pair[])}`,
      )
    if (hasMore) properties.push('"more":true')
    writeLine(this.output, `{${properties.join()}}`)
    this.properties = []
    this.sections.clear()
    this.size = 0
    this.unplaced = 0
    this.part++
  }

  private *blob(bytes: Bytes): Work<string> {
    const number = ++this.blobs
    const whole = bytes.view()
    for (let from = 0, to; from < whole.length; from = to) {
      to = Math.min(from + STEP_BYTES, whole.length)
      // Text stays text if it is cut between characters.
      for (let back = 0; back < 3 && ((whole[to] ?? 0) & 0xc0) === 0x80; back++) to--
      writeLine(this.output, `{"blob":${number},"data":${inline(whole.subarray(from, to))}}`)
      yield
    }
    return `{"blob":${number}}`
  }
}

export function writeLine(output: Output, json: string): void {
  output.raw(Bytes.wrap(Buffer.from(`${json}\n`)))
}

/** An object where that keeps the names and their order, else an array of pairs. */
export function pairs(items: readonly Pair[]): string {
  const fitsObject =
    items.every(([name]) => name.startsWith('"') && !INDEX_NAME.test(name)) &&
    new Set(items.map(([name]) => name)).size === items.length
  if (fitsObject) return `{${items.map((pair) => pair.join(':')).join()}}`
  return `[${items.map((pair) => `[${pair.join()}]`).join()}]`
}

/** Beyond 2^53 it is quoted, since most parsers would round it. */
export function integer(value: Int64): string {
  return typeof value === 'number' ? String(value) : `"${value}"`
}

export function inline(bytes: Buffer): string {
  const text = isUtf8(bytes) ? bytes.toString() : undefined
  if (text === undefined || CONTROL_CHARACTER.test(text)) return `{"base64":"${bytes.toString('base64')}"}`
  return JSON.stringify(text)
}
