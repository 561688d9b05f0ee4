import { INT64_MIN, parseInt64, type Int64 } from '../../base/int64'
import type { Random } from '../../base/random'
import type { Stack } from '../lua/stack'

// C's `long` has 32 bits in WebAssembly and 64 where Redis runs. The functions here hide the difference.

const INT32_MAX = 2 ** 31 - 1
const DIRECTIVE = /%(?:%|([-+ #0]{0,5})(\d{0,2})(?:\.(\d{0,2}))?([^]?))/g
const RADIXES: Partial<Record<string, number>> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 }

/** As x86-64 casts a double: what does not fit becomes the lowest integer. */
export function truncateToInt64(value: number): Int64 {
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return Math.trunc(value) + 0
  return Math.abs(value) < 2 ** 63 ? BigInt(value) : INT64_MIN
}

export function truncateToUint64(value: number): bigint {
  if (value >= 2 ** 63) return value < 2 ** 64 ? BigInt(value) : 0n
  return BigInt.asUintN(64, BigInt(truncateToInt64(value)))
}

/** Corrects the standard library in the table of globals on top. */
export function widenIntegers(main: Stack): void {
  main.override('tonumber', (stack, original) => {
    if (!stack.isAbsent(2) && stack.number(2) !== 10) return parseInBase(stack)
    // C's `strtod` is slow here, where it works in an emulated `long double`.
    const integer = stack.type(1) === 'string' ? parseInt64(stack.bytes(1)!) : undefined
    if (typeof integer !== 'number') return original(stack.thread)
    stack.pushNumber(integer)
    return 1
  })
  main.override('unpack', (stack, original) => {
    // Lua's own count of the results overflows.
    if (stack.top > 2 && stack.number(3) - stack.number(2) >= INT32_MAX)
      stack.fail('too many results to unpack')
    return original(stack.thread)
  })
  main.pushField(-1, 'string')
  main.override('format', (stack, original) => {
    formatIntegers(stack)
    return original(stack.thread)
  })
  main.override('sub', (stack, original) => {
    for (let index = 2; index <= 3; index++) {
      const position = stack.number(index)
      if (position < INT32_MAX || position >= 2 ** 63) continue
      stack.pushNumber(INT32_MAX)
      stack.replace(index)
    }
    return original(stack.thread)
  })
  main.pop()
}

function parseInBase(stack: Stack): number {
  const base = stack.integerArgument(2)
  const text = stack.bytesArgument(1).excerpt(4096)
  if (base < 2 || base > 36) stack.failArgument(2, 'base out of range')
  const syntax = base === 16 ? /^\s*([-+]?)(?:0x)?([\da-z]+)\s*$/i : /^\s*([-+]?)([\da-z]+)\s*$/i
  const [, sign, digits = '?'] = syntax.exec(text) ?? []
  const values = Array.from(digits, (digit) => parseInt(digit, base))
  if (values.some(Number.isNaN)) stack.pushNil()
  else {
    const magnitude = values.reduce((total, value) => total * BigInt(base) + BigInt(value), 0n)
    const signed = sign === '-' ? -magnitude : magnitude
    stack.pushNumber(magnitude >= 2n ** 64n ? 2 ** 64 : Number(BigInt.asUintN(64, signed)))
  }
  return 1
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

/** Gives the `math` table on top POSIX's `lrand48`, so that a seed yields the numbers that it yields in Redis. */
export function defineRandom(main: Stack, random: Random): void {
  let state = 0n
  const seed = (value: number): void => {
    state = (BigInt(value >>> 0) << 16n) | 0x330en
  }
  seed(random() * 2 ** 32)
  main.define({
    randomseed: (stack) => {
      seed(stack.integerArgument(1))
      return 0
    },
    random: (stack) => {
      state = BigInt.asUintN(48, state * 0x5deece66dn + 0xbn)
      const fraction = (Number(state >> 17n) % INT32_MAX) / INT32_MAX
      const count = stack.top
      if (count > 2) stack.fail('wrong number of arguments')
      if (count === 0) stack.pushNumber(fraction)
      else {
        const low = count === 2 ? stack.integerArgument(1) | 0 : 1
        const high = stack.integerArgument(count) | 0
        if (low > high) stack.failArgument(count, 'interval is empty')
        stack.pushNumber(Math.floor(fraction * ((high - low + 1) | 0)) + low)
      }
      return 1
    },
  })
}
