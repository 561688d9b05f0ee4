import { formatInt64, type Int64 } from '../../base/int64'
import type { Stack } from '../lua/stack'
import { ByteWriter } from './byte-writer'
import { truncateToInt64, truncateToUint64 } from './numbers'

const PERCENT = 0x25
const LETTER_D = 0x64
const LETTER_S = 0x73
/** Lua takes a string this long as it is, and ends a shorter one at a zero byte. */
const SHORTEST_UNCUT = 100
const DIRECTIVE = /%(?:%|([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?([^]?))/g
const RADIXES: Partial<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 }

/** Gives `string.format` integers of 64 bits, in the table of globals on top. */
export function widenFormat(main: Stack): void {
  main.pushField(-1, 'string')
  main.override('format', (stack, original) => {
    if (pushPlainly(stack)) return 1
    formatIntegers(stack)
    return original(stack.thread)
  })
  main.pop()
}

/** Most formats have only bare `%s` and `%d`, which need no `sprintf`. Returns false for any other. */
function pushPlainly(stack: Stack): boolean {
  const format = stack.bytesArgument(1)
  const output = new ByteWriter()
  let isPlain = true
  for (let at = 0, index = 1; isPlain && at < format.length; at++) {
    if (format.at(at) !== PERCENT) output.byte(format.at(at))
    else isPlain = ++at < format.length && writePlainly(stack, ++index, format.at(at), output)
  }
  const text = output.finish()
  if (isPlain) stack.pushBytes(text)
  return isPlain
}

function writePlainly(stack: Stack, index: number, letter: number, output: ByteWriter): boolean {
  const type = stack.type(index)
  if (letter === LETTER_D && type === 'number') {
    output.append(formatInt64(truncateToInt64(stack.number(index))))
    return true
  }
  if (letter !== LETTER_S || type !== 'string') return false
  const text = stack.bytes(index)!
  if (text.length >= SHORTEST_UNCUT) return false
  for (let at = 0; at < text.length && text.at(at) !== 0; at++) output.byte(text.at(at))
  return true
}

/** Prints the integers among the arguments of `string.format`, and turns their directives into `%s`. */
function formatIntegers(stack: Stack): void {
  let index = 1
  const format = stack.bytesArgument(1).toString()
  const rewritten = format.replace(
    DIRECTIVE,
    (directive: string, flags?: string, width?: string, precision?: string, letter?: string) => {
      if (letter === undefined) return directive
      index++
      const radix = RADIXES[letter]
      if (!radix || !stack.api.lua_isnumber(stack.thread, index)) return directive
      const isSigned = letter === 'd' || letter === 'i'
      const value = (isSigned ? truncateToInt64 : truncateToUint64)(stack.number(index))
      const text = layOut(value, radix, isSigned, flags!, Number(width), precision)
      stack.pushText(letter === 'X' ? text.toUpperCase() : text)
      stack.replace(index)
      return '%s'
    },
  )
  if (rewritten === format) return
  stack.pushText(rewritten)
  stack.replace(1)
}

function layOut(
  value: Int64,
  radix: number,
  isSigned: boolean,
  flags: string,
  width: number,
  precision?: string,
): string {
  let digits = (value < 0 ? -value : value).toString(radix)
  const isZero = digits === '0'
  if (precision !== undefined) digits = (isZero ? '' : digits).padStart(Number(precision), '0')
  let prefix = ''
  if (value < 0) prefix = '-'
  else if (isSigned) prefix = ['+', ' '].find((sign) => flags.includes(sign)) ?? ''
  else if (flags.includes('#') && radix === 16 && !isZero) prefix = '0x'
  else if (flags.includes('#') && radix === 8 && !digits.startsWith('0')) prefix = '0'
  if (flags.includes('-')) return (prefix + digits).padEnd(width)
  if (flags.includes('0') && precision === undefined)
    return prefix + digits.padStart(width - prefix.length, '0')
  return (prefix + digits).padStart(width)
}
