import { Bytes } from '../../base/bytes'
import type { HostFunction, Stack } from '../lua/stack'
import { ByteWriter } from './byte-writer'
import { truncateToUint64 } from './numbers'

const LARGEST_INTEGER = 32
const NATIVE_ALIGNMENT = 8
const SIZES: Partial<Record<string, number>> = {
  b: 1,
  B: 1,
  h: 2,
  H: 2,
  l: 8,
  L: 8,
  T: 8,
  f: 4,
  d: 8,
  x: 1,
  s: 0,
}

interface Field {
  letter: string
  /** Zero where the data decides. */
  size: number
  alignment: number
  isLittleEndian: boolean
}

/** The fields of the format in argument 1. Sizes are those of x86-64. */
function* fieldsOf(stack: Stack): Generator<Field> {
  const [format = ''] = stack.bytesArgument(1).toString().split('\0', 1)
  let isLittleEndian = true
  let mostAlignment = 1
  for (const [option] of format.matchAll(/[iIc!]\d*|[^ ]/g)) {
    const letter = option[0]!
    const given = option.length > 1 ? Number(option.slice(1)) : undefined
    if (given !== undefined && given >= 2 ** 31) stack.fail('integral size overflow')
    if (letter === '<' || letter === '>') isLittleEndian = letter === '<'
    else if (letter === '!') {
      mostAlignment = given ?? NATIVE_ALIGNMENT
      if (!Number.isInteger(Math.log2(mostAlignment))) stack.fail(`alignment ${given} is not a power of 2`)
    } else if (letter === 'c') yield { letter, size: given ?? 1, alignment: 1, isLittleEndian }
    else {
      const size = letter === 'i' || letter === 'I' ? (given ?? 4) : SIZES[letter]
      if (size === undefined) return stack.failArgument(1, `invalid format option '${letter}'`)
      if (size > LARGEST_INTEGER)
        stack.fail(`integral size ${size} is larger than limit of ${LARGEST_INTEGER}`)
      yield { letter, size, alignment: Math.min(size, mostAlignment) || 1, isLittleEndian }
    }
  }
}

function paddingAt(position: number, { alignment }: Field): number {
  return (alignment - (position & (alignment - 1))) & (alignment - 1)
}

function encodeNumber(value: number, { letter, size, isLittleEndian }: Field): Buffer {
  const buffer = Buffer.alloc(Math.max(size, 8))
  if (letter === 'f') buffer.writeFloatLE(value)
  else if (letter === 'd') buffer.writeDoubleLE(value)
  else buffer.writeBigUInt64LE(truncateToUint64(value))
  const bytes = buffer.subarray(0, size)
  return isLittleEndian ? bytes : bytes.reverse()
}

function decodeNumber(bytes: Bytes, { letter, size, isLittleEndian }: Field): number {
  const buffer = Buffer.alloc(Math.max(size, 8))
  bytes.copyTo(buffer, 0)
  if (!isLittleEndian) buffer.subarray(0, size).reverse()
  if (letter === 'f') return buffer.readFloatLE()
  if (letter === 'd') return buffer.readDoubleLE()
  const value = buffer.readBigUInt64LE()
  return Number(letter === letter.toLowerCase() ? BigInt.asIntN(Math.min(size, 8) * 8, value) : value)
}

const pack: HostFunction = (stack) => {
  const output = new ByteWriter()
  let index = 2
  stack.pushNil()
  for (const field of fieldsOf(stack)) {
    output.text('\0'.repeat(paddingAt(output.length, field)))
    if (field.letter === 'x') output.byte(0)
    else if (field.letter === 'c' || field.letter === 's') {
      const text = stack.bytesArgument(index++)
      if (text.length < field.size) stack.failArgument(index, 'string too short')
      output.append(text.slice(0, field.size || text.length))
      if (field.letter === 's') output.byte(0)
    } else output.append(Bytes.wrap(encodeNumber(stack.numberArgument(index++), field)))
  }
  stack.pushBytes(output.finish())
  return 1
}

const unpack: HostFunction = (stack) => {
  stack.bytesArgument(1)
  const data = stack.bytesArgument(2).copy()
  let position = stack.integerArgument(3, 1) - 1
  if (position === -1) stack.failArgument(3, 'offset must be 1 or greater')
  const take = (size: number): Bytes => {
    if (!(position >= 0 && size >= 0 && position + size <= data.length))
      stack.failArgument(2, 'data string too short')
    position += size
    return data.slice(position - size, position)
  }
  stack.top = 2
  for (const field of fieldsOf(stack)) {
    position += paddingAt(position, field)
    const bytes = take(field.size)
    stack.reserve(2)
    if (field.letter === 's') {
      const length = data.slice(position).view().indexOf(0)
      if (length < 0) stack.fail('unfinished string in data')
      stack.pushBytes(take(length + 1).slice(0, length))
    } else if (field.letter === 'c' && field.size === 0) {
      if (stack.top === 2 || !stack.api.lua_isnumber(stack.thread, -1))
        stack.fail("format 'c0' needs a previous size")
      const length = Number(truncateToUint64(stack.number(-1)))
      stack.pop()
      stack.pushBytes(take(length))
    } else if (field.letter === 'c') stack.pushBytes(bytes)
    else if (field.letter !== 'x') stack.pushNumber(decodeNumber(bytes, field))
  }
  stack.pushNumber(position + 1)
  return stack.top - 2
}

const size: HostFunction = (stack) => {
  let total = 0
  for (const field of fieldsOf(stack)) {
    if (field.letter === 's') stack.failArgument(1, "option 's' has no fixed size")
    if (field.letter === 'c' && field.size === 0) stack.failArgument(1, "option 'c0' has no fixed size")
    total += paddingAt(total, field) + field.size
  }
  stack.pushNumber(total)
  return 1
}

export const struct = { pack, unpack, size }
