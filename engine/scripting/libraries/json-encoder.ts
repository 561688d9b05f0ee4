import type { Bytes } from '../../base/bytes'
import { formatSignificant } from '../../base/double'
import type { Stack } from '../lua/stack'
import { ByteWriter } from './byte-writer'
import { ARRAY_MARK, DEEPEST_JSON, type JsonOptions } from './json-options'

const QUOTE = 0x22
const COMMA = 0x2c

/** By byte; undefined where it stands for itself. */
const ESCAPES = Array.from({ length: 256 }, (_, byte) => {
  if (byte === 0x2f) return '\\/'
  if (byte === 0x7f) return '\\u007f'
  const escaped = JSON.stringify(String.fromCharCode(byte)).slice(1, -1)
  return escaped.length > 1 ? escaped : undefined
})

/** Writes Lua values as `cjson.encode` does. Strings are bytes, and need not be UTF-8. */
export class JsonEncoder extends ByteWriter {
  constructor(
    private readonly stack: Stack,
    private readonly options: JsonOptions,
  ) {
    super()
  }

  /** Encodes the value on top, and pops it. */
  value(depth: number): void {
    const { stack } = this
    const type = stack.type(-1)
    if (type === 'string') this.string(stack.bytes(-1)!)
    else if (type === 'number') this.number(stack.number(-1))
    else if (type === 'table') this.table(depth + 1)
    else if (type === 'boolean') this.text(String(stack.boolean(-1)))
    else if (type === 'nil' || type === 'userdata') this.text('null')
    else this.refuse(type, 'type not supported')
    stack.pop()
  }

  private string(bytes: Bytes): void {
    this.byte(QUOTE)
    let from = 0
    for (let at = 0; at < bytes.length; at++) {
      const escape = ESCAPES[bytes.at(at)]
      if (escape === undefined) continue
      this.append(bytes.slice(from, at))
      this.text(escape)
      from = at + 1
    }
    this.append(bytes.slice(from))
    this.byte(QUOTE)
  }

  private number(value: number): void {
    const { encodesInvalidNumbers, precision } = this.options
    if (Number.isFinite(value) || encodesInvalidNumbers === true)
      this.text(formatSignificant(value, precision))
    else if (encodesInvalidNumbers === 'null') this.text('null')
    else this.refuse('number', 'must not be NaN or Inf')
  }

  private table(depth: number): void {
    const { stack } = this
    if (depth > Math.min(this.options.encodeDepth, DEEPEST_JSON)) {
      stack.fail(`Cannot serialise, excessive nesting (${depth})`)
    }
    stack.reserve(4)
    const length = this.markedLength() ?? this.arrayLength()
    if (length === undefined) return this.object(depth)
    this.text('[')
    for (let position = 1; position <= length; position++) {
      if (position > 1) this.byte(COMMA)
      stack.pushItem(-1, position)
      this.value(depth)
    }
    this.text(']')
  }

  private object(depth: number): void {
    const { stack } = this
    this.text('{')
    stack.pushNil()
    for (let isFirst = true; stack.next(); isFirst = false) {
      if (!isFirst) this.byte(COMMA)
      const type = stack.type(-2)
      if (type === 'string') this.string(stack.bytes(-2)!)
      else if (type === 'number') {
        this.byte(QUOTE)
        this.number(stack.number(-2))
        this.byte(QUOTE)
      } else this.refuse(type, 'table key must be a number or string')
      this.text(':')
      this.value(depth)
    }
    this.text('}')
  }

  private markedLength(): number | undefined {
    const { stack } = this
    if (!stack.api.lua_getmetatable(stack.thread, -1)) return undefined
    // A read-only metatable keeps its fields one step away.
    stack.api.lua_getfield(stack.thread, -1, stack.machine.cString(ARRAY_MARK))
    const isMarked = stack.boolean(-1)
    stack.pop(2)
    return isMarked ? stack.api.lua_objlen(stack.thread, -1) : undefined
  }

  /** Undefined for a table that is written as an object. */
  private arrayLength(): number | undefined {
    const { stack } = this
    const { sparseRatio, sparseSafeLength, convertsSparse } = this.options
    let count = 0
    let highest = 0
    for (stack.pushNil(); stack.next(); stack.pop()) {
      const key = stack.type(-2) === 'number' ? stack.number(-2) : NaN
      if (!Number.isInteger(key) || key < 1 || key >= 2 ** 31) {
        stack.pop(2)
        return undefined
      }
      highest = Math.max(highest, key)
      count++
    }
    if (sparseRatio > 0 && highest > count * sparseRatio && highest > sparseSafeLength) {
      return convertsSparse ? undefined : this.refuse('table', 'excessively sparse array')
    }
    return highest || undefined
  }

  private refuse(type: string, reason: string): never {
    return this.stack.fail(`Cannot serialise ${type}: ${reason}`)
  }
}
