import { Bytes } from '../../base/bytes'
import { parseLooseDouble } from '../../base/double'
import { parseInt64 } from '../../base/int64'
import type { Stack } from '../lua/stack'
import { ByteWriter } from './byte-writer'
import { DEEPEST_JSON, type JsonOptions } from './json-options'

const QUOTE = 0x22
const BACKSLASH = 0x5c

/** As cjson names them in its errors. */
type Token =
  | `T_${'OBJ' | 'ARR'}_${'BEGIN' | 'END'}`
  | `T_${'STRING' | 'NUMBER' | 'BOOLEAN' | 'NULL' | 'COLON' | 'COMMA' | 'END'}`
  | `invalid ${'token' | 'number' | 'escape code' | 'unicode escape code'}`
  | 'unexpected end of string'

const MARKS: Partial<Record<string, Token>> = {
  '{': 'T_OBJ_BEGIN',
  '}': 'T_OBJ_END',
  '[': 'T_ARR_BEGIN',
  ']': 'T_ARR_END',
  ':': 'T_COLON',
  ',': 'T_COMMA',
  '\0': 'T_END',
}
/** By byte, which is faster to look up than a character. */
const PUNCTUATION = Array.from({ length: 256 }, (_, byte) => MARKS[String.fromCharCode(byte)])
const ESCAPES: Partial<Record<string, string>> = {
  ...{ b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' },
  ...{ '"': '"', '\\': '\\', '/': '/' },
}
const SCALARS = new Set<Token>(['T_STRING', 'T_NUMBER', 'T_BOOLEAN', 'T_NULL'])

const DECIMAL = /[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/iy
/** What C's `strtod` takes besides. */
const NOT_DECIMAL = /[-+]?(?:inf(?:inity)?|nan|0x(?:[\da-f]+\.?[\da-f]*|\.[\da-f]+)(?:p[-+]?\d+)?)/iy
/** How the numbers start that JSON does not allow. */
const LAX_START = /\+|-?(?:inf|nan|0[\dx])/iy
const UNICODE_ESCAPE = /\\u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})|\\u((?!d[89a-f])[\da-f]{4})/iy
const WORD = /true|false|null/y

/** Reads JSON onto the Lua stack, as `cjson.decode` does. */
export class JsonDecoder {
  private readonly text: string
  private position = 0
  private tokenStart = 0

  constructor(
    private readonly stack: Stack,
    private readonly options: JsonOptions,
    private readonly source: Bytes,
    /** Pushes the metatable that marks an array. */
    private readonly pushArrayMark: (stack: Stack) => void,
  ) {
    this.text = source.toString()
  }

  decode(): void {
    if (this.text.length >= 2 && this.text.slice(0, 2).includes('\0')) {
      this.stack.fail('JSON parser does not support UTF-16 or UTF-32')
    }
    this.value(this.next(), 0)
    this.expect(this.next(), 'T_END', 'the end')
  }

  private value(token: Token, depth: number): void {
    if (token === 'T_OBJ_BEGIN') this.object(depth + 1)
    else if (token === 'T_ARR_BEGIN') this.array(depth + 1)
    else if (!SCALARS.has(token)) this.expect(token, 'T_NULL', 'value')
  }

  private object(depth: number): void {
    this.open(depth)
    let token = this.next()
    if (token === 'T_OBJ_END') return
    for (; ; token = this.next()) {
      this.expect(token, 'T_STRING', 'object key string')
      this.expect(this.next(), 'T_COLON', 'colon')
      this.value(this.next(), depth)
      this.stack.setPair()
      token = this.next()
      if (token === 'T_OBJ_END') return
      this.expect(token, 'T_COMMA', 'comma or object end')
    }
  }

  private array(depth: number): void {
    this.open(depth)
    if (this.options.marksArrays) {
      this.pushArrayMark(this.stack)
      this.stack.setMetatable()
    }
    let token = this.next()
    if (token === 'T_ARR_END') return
    for (let position = 1; ; position++, token = this.next()) {
      this.value(token, depth)
      this.stack.setItem(position)
      token = this.next()
      if (token === 'T_ARR_END') return
      this.expect(token, 'T_COMMA', 'comma or array end')
    }
  }

  private open(depth: number): void {
    if (depth > Math.min(this.options.decodeDepth, DEEPEST_JSON)) {
      this.stack.fail(`Found too many nested data structures (${depth}) at character ${this.position}`)
    }
    this.stack.reserve(6)
    this.stack.pushTable()
  }

  private expect(token: Token, wanted: Token, description: string): void {
    if (token === wanted) return
    this.stack.fail(`Expected ${description} but found ${token} at character ${this.tokenStart + 1}`)
  }

  /** Reads a token. If it is a whole value, that is pushed. */
  private next(): Token {
    const { text } = this
    let first = text[this.position] ?? '\0'
    while (first === ' ' || first === '\n' || first === '\t' || first === '\r')
      first = text[++this.position] ?? '\0'
    this.tokenStart = this.position
    if (first === '"') return this.string()
    const punctuation = PUNCTUATION[first.charCodeAt(0)]
    if (punctuation) {
      this.position++
      return punctuation
    }
    const startsNumber = first === '-' || (first >= '0' && first <= '9')
    LAX_START.lastIndex = this.position
    if (LAX_START.test(text)) {
      if (this.options.decodesInvalidNumbers) return this.laxNumber()
      return startsNumber ? 'invalid number' : 'invalid token'
    }
    return startsNumber ? this.number() : this.word()
  }

  private word(): Token {
    const word = this.take(WORD)?.[0]
    if (!word) return 'invalid token'
    if (word === 'null') this.stack.api.lua_pushlightuserdata(this.stack.thread, 0)
    else this.stack.pushBoolean(word === 'true')
    return word === 'null' ? 'T_NULL' : 'T_BOOLEAN'
  }

  private number(): Token {
    const start = this.position
    DECIMAL.lastIndex = start
    if (!DECIMAL.test(this.text)) return 'invalid number'
    const end = (this.position = DECIMAL.lastIndex)
    this.stack.pushNumber(Number(parseInt64(this.source.slice(start, end)) ?? this.text.slice(start, end)))
    return 'T_NUMBER'
  }

  private laxNumber(): Token {
    const text = this.take(NOT_DECIMAL)?.[0]
    if (!text) return this.number()
    this.stack.pushNumber(parseLooseDouble(Bytes.of(text)) ?? NaN)
    return 'T_NUMBER'
  }

  private string(): Token {
    const { text, source } = this
    let unescaped: ByteWriter | undefined
    let from = ++this.position
    for (let code; (code = text.charCodeAt(this.position)) !== QUOTE;) {
      if (code && code !== BACKSLASH) {
        this.position++
        continue
      }
      const plain = source.slice(from, this.position)
      const isUnicode = text[this.position + 1] === 'u'
      const character = code ? this.escape(isUnicode) : undefined
      if (character === undefined) {
        this.tokenStart = this.position
        if (!code) return 'unexpected end of string'
        return isUnicode ? 'invalid unicode escape code' : 'invalid escape code'
      }
      unescaped ??= new ByteWriter()
      unescaped.append(plain)
      unescaped.text(character)
      from = this.position
    }
    const rest = source.slice(from, this.position++)
    unescaped?.append(rest)
    this.stack.pushBytes(unescaped?.finish() ?? rest)
    return 'T_STRING'
  }

  /** Reads an escape sequence, and returns its bytes. */
  private escape(isUnicode: boolean): string | undefined {
    if (!isUnicode) {
      const character = ESCAPES[this.text[this.position + 1] ?? '']
      if (character) this.position += 2
      return character
    }
    const units = this.take(UNICODE_ESCAPE)?.slice(1).filter(Boolean)
    return (
      units && Buffer.from(String.fromCharCode(...units.map((unit) => parseInt(unit, 16)))).toString('latin1')
    )
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.position
    const match = pattern.exec(this.text)
    if (match) this.position = pattern.lastIndex
    return match
  }
}
