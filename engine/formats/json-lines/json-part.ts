import { Bytes } from '../../base/bytes'
import { parseDouble } from '../../base/double'
import { INT64_MAX, INT64_MIN, type Int64 } from '../../base/int64'
import { damaged, type Fault } from '../../persistence/reading/fault'
import { StreamId, toUint64, UINT64_MAX } from '../../structures/stream/id'

const LONE_SURROGATE = /\p{Cs}/u
const LONGEST_QUOTE = 40

/** The bytes that the lines just before gave, by number. Each is used once, so that a file cannot multiply them. */
export type Blobs = Map<number, Buffer[]>

/** A part of a parsed line. It is read as one kind of thing, or says what is wrong with it and where. */
export class JsonPart {
  constructor(
    private readonly json: unknown,
    private readonly blobs: Blobs,
    private readonly parent?: JsonPart,
    private readonly step?: string | number,
  ) {}

  /** Undefined where it is missing or null. */
  get ifGiven(): this | undefined {
    return this.json === undefined || this.json === null ? undefined : this
  }

  has(name: string): boolean {
    return isObject(this.json) && Object.hasOwn(this.json, name)
  }

  get(name: string): JsonPart {
    if (!isObject(this.json)) throw this.mustBe('an object')
    return this.child(this.json[name], name)
  }

  /** A property that is not understood might be an expiry by another name, so none is passed over. */
  only(names: readonly string[]): this {
    if (!isObject(this.json)) throw this.mustBe('an object')
    const other = Object.keys(this.json).find((name) => !names.includes(name))
    if (other === undefined) return this
    throw damaged(`${this.path} has the unknown property ${quote(other)}. It can have ${names.join(', ')}`)
  }

  /** None where it is missing. */
  items(): JsonPart[] {
    if (!this.ifGiven) return []
    if (!Array.isArray(this.json)) throw this.mustBe('an array')
    return this.json.map((item, index) => this.child(item, index))
  }

  /** From an object, or an array of pairs. */
  pairs(): [name: Bytes, value: JsonPart][] {
    if (isObject(this.json))
      return Object.entries(this.json).map(([name, value]) => [
        this.child(name, name).bytes(),
        this.child(value, name),
      ])
    if (this.ifGiven && !Array.isArray(this.json)) throw this.mustBe('an object, or an array of pairs')
    return this.items().map((pair) => {
      if (!Array.isArray(pair.json) || pair.json.length !== 2) throw pair.mustBe('a pair of name and value')
      return [pair.child(pair.json[0], 0).bytes(), pair.child(pair.json[1], 1)]
    })
  }

  text(): string {
    if (typeof this.json !== 'string') throw this.mustBe('text in quotes')
    return this.json
  }

  flag(): boolean {
    if (this.ifGiven && typeof this.json !== 'boolean') throw this.mustBe('true or false')
    return this.json === true
  }

  bytes(): Bytes {
    if (this.has('base64')) return this.only(['base64']).get('base64').base64()
    if (this.has('blob')) return this.only(['blob']).get('blob').blob()
    // A number is refused too: its spelling, as in 1.10, is lost in parsing.
    const text = this.text()
    if (LONE_SURROGATE.test(text))
      throw damaged(`${this.path} holds half of a surrogate pair, which is no character`)
    return Bytes.wrap(Buffer.from(text))
  }

  integer(lowest: Int64 = INT64_MIN, highest: Int64 = INT64_MAX): Int64 {
    const { json } = this
    const isExact = Number.isSafeInteger(json) || (typeof json === 'string' && /^-?\d{1,20}$/.test(json))
    if (!isExact) throw this.mustBe('a whole number, in quotes if it is beyond 2^53')
    const value = BigInt(json as number | string)
    if (value < lowest || value > highest) throw this.mustBe(`from ${lowest} to ${highest}`)
    return Number.isSafeInteger(Number(value)) ? Number(value) : value
  }

  number(lowest = 0, highest = Number.MAX_SAFE_INTEGER): number {
    return Number(this.integer(lowest, highest))
  }

  score(): number {
    const { json } = this
    const score =
      typeof json === 'string' ? parseDouble(this.bytes()) : Number.isFinite(json) ? json : undefined
    if (typeof score !== 'number') throw this.mustBe('a number, "inf" or "-inf"')
    return score
  }

  streamId(): StreamId {
    const parts = /^(\d{1,20})-(\d{1,20})$/.exec(this.text())?.slice(1).map(BigInt)
    if (!parts || parts.some((part) => part > UINT64_MAX)) throw this.mustBe('a stream ID, such as "1-0"')
    return new StreamId(toUint64(parts[0]!), toUint64(parts[1]!))
  }

  mustBe(what: string): Fault {
    const { json } = this
    if (json === undefined) return damaged(`${this.path} is missing`)
    const found = Array.isArray(json) ? 'an array' : isObject(json) ? 'an object' : quote(json)
    return damaged(`${this.path} must be ${what}, not ${found}`)
  }

  private get path(): string {
    const { parent, step = '' } = this
    if (!parent) return 'the line'
    const start = parent.parent ? parent.path : ''
    return typeof step === 'number' ? `${start}[${step}]` : `${start && `${start}.`}${quote(step)}`
  }

  private child(json: unknown, step: string | number): JsonPart {
    return new JsonPart(json, this.blobs, this, step)
  }

  private base64(): Bytes {
    const bytes = Buffer.from(this.text(), 'base64')
    // Node passes over whatever is not base64.
    if (bytes.toString('base64') !== this.json) throw this.mustBe('base64')
    return Bytes.wrap(bytes)
  }

  private blob(): Bytes {
    const pieces = this.blobs.get(this.number())
    if (!pieces) throw this.mustBe('the number of an unused blob on the lines just before')
    this.blobs.delete(this.number())
    return Bytes.wrap(Buffer.concat(pieces))
  }
}

function isObject(json: unknown): json is Record<string, unknown> {
  return typeof json === 'object' && json !== null && !Array.isArray(json)
}

function quote(json: unknown): string {
  if (typeof json !== 'string') return String(json)
  return JSON.stringify(json.slice(0, LONGEST_QUOTE)) + (json.length > LONGEST_QUOTE ? '…' : '')
}
