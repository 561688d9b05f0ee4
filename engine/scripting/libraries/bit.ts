import type { HostFunction, Stack } from '../lua/stack'

const double = new Float64Array(1)
const halves = new Int32Array(double.buffer)

/** Adding 2^52 + 2^51 rounds a number, and leaves it modulo 2^32 in the low half of the sum. */
function bitsAt(stack: Stack, index: number): number {
  double[0] = stack.numberArgument(index) + (2 ** 52 + 2 ** 51)
  return halves[0]!
}

function returning(compute: (stack: Stack) => number): HostFunction {
  return (stack) => {
    stack.pushNumber(compute(stack) | 0)
    return 1
  }
}

const unary = (apply: (bits: number) => number): HostFunction => returning((stack) => apply(bitsAt(stack, 1)))

const shifting = (apply: (bits: number, by: number) => number): HostFunction =>
  returning((stack) => apply(bitsAt(stack, 1), bitsAt(stack, 2)))

const folding = (apply: (a: number, b: number) => number): HostFunction =>
  returning((stack) => {
    let result = bitsAt(stack, 1)
    for (let index = stack.top; index > 1; index--) result = apply(result, bitsAt(stack, index))
    return result
  })

/** Lua BitOp's interface. */
export const bit: Record<string, HostFunction> = {
  tobit: unary((bits) => bits),
  bnot: unary((bits) => ~bits),
  bswap: unary((bits) => (bits >>> 24) | ((bits >>> 8) & 0xff00) | ((bits & 0xff00) << 8) | (bits << 24)),
  band: folding((a, b) => a & b),
  bor: folding((a, b) => a | b),
  bxor: folding((a, b) => a ^ b),
  lshift: shifting((bits, by) => bits << by),
  rshift: shifting((bits, by) => bits >>> by),
  arshift: shifting((bits, by) => bits >> by),
  rol: shifting((bits, by) => (bits << by) | (bits >>> -by)),
  ror: shifting((bits, by) => (bits >>> by) | (bits << -by)),
  tohex: (stack) => {
    const digits = (bitsAt(stack, 1) >>> 0).toString(16).padStart(8, '0')
    const width = stack.top < 2 ? 8 : bitsAt(stack, 2)
    const text = digits.slice(Math.max(8 - Math.abs(width), 0))
    stack.pushText(width < 0 ? text.toUpperCase() : text)
    return 1
  },
}
