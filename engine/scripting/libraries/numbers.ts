import { INT64_MIN, parseInt64, type Int64 } from '../../base/int64'
import type { Random } from '../../base/random'
import type { Stack } from '../lua/stack'

// C's `long` has 32 bits in WebAssembly and 64 where Redis runs. The functions here hide the difference.

const INT32_MAX = 2 ** 31 - 1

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
