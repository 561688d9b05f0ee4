import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { bitAt, byteOfBit, countOnes, findBit } from '../../structures/bitmap'
import { combineBitmaps, isBitOperator } from '../../structures/bitmap-algebra'
import { StringValue } from '../../values/string'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { Family } from '../table/command'
import { keyRange } from '../table/key-specs'
import { parseBitOffset } from './bit-offset'
import { fieldCommands } from './fields'

const badBit = new CommandError('ERR bit is not an integer or out of range')
const badSoughtBit = new CommandError('ERR The bit argument must be 1 or 0.')

export const bitmaps: Family = {
  group: 'bitmap',
  commands: [
    {
      syntax: 'SETBIT key offset value',
      summary: 'Set or clear one bit of a string, and return what it was.',
      flags: ['write', 'denyoom'],
      run: setBit,
    },
    {
      syntax: 'GETBIT key offset',
      summary: 'Read one bit of a string.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, limits, reply }) => {
        const offset = parseBitOffset(args.at(2), limits)
        reply.integer(bitAt(db.read(args.at(1), StringValue)?.bytes ?? Bytes.empty, offset))
      },
    },
    {
      syntax: 'BITCOUNT key [start end [BYTE | BIT]]',
      summary: 'Count the bits that are set in a string, or in part of it.',
      flags: ['readonly'],
      run: bitCount,
    },
    {
      syntax: 'BITPOS key bit [start [end [BYTE | BIT]]]',
      summary: 'Find the first bit that is set, or the first that is clear.',
      flags: ['readonly'],
      run: bitPosition,
    },
    {
      syntax: 'BITOP <AND | OR | XOR | NOT | DIFF | DIFF1 | ANDOR | ONE> destkey key [key ...]',
      summary: 'Combine strings bit by bit, and store the result.',
      flags: ['write', 'denyoom'],
      keys: [keyRange(2, -1)],
      run: bitOperation,
    },
    ...fieldCommands,
  ],
}

function setBit({ db, args, limits, reply }: CommandContext): void {
  const offset = parseBitOffset(args.at(2), limits)
  const bit = args.integerBetween(3, 0, 1, badBit)
  const value = db.writeOrCreate(args.at(1), StringValue)
  const index = byteOfBit(offset)
  const previous = bitAt(value.bytes, offset)
  if (bit === previous && index < value.length) value.makeRaw()
  else {
    const { buffer, start } = value.edit(index, index + 1)
    buffer[start + index]! ^= (bit ^ previous) << (7 - (offset & 7))
  }
  reply.integer(previous)
}

function bitCount({ db, args, reply }: CommandContext): void {
  if (args.length === 3 || args.length > 5) throw syntaxError
  const [start, end] = args.has(2) ? [args.integer(2), args.integer(3)] : [0, -1]
  const unit = parseUnit(args, 4)
  const bytes = db.read(args.at(1), StringValue)?.bytes ?? Bytes.empty
  const [from, to] = bitRange(bytes, start, end, unit)
  const isBackwards = start < 0 && start > end && end < 0
  reply.integer(from < to && !isBackwards ? countOnes(bytes, from, to) : 0)
}

function bitPosition({ db, args, reply }: CommandContext): void {
  const bit = args.integer(2)
  if (bit !== 0 && bit !== 1) throw badSoughtBit
  if (args.length > 6) throw syntaxError
  const start = args.has(3) ? args.integer(3) : 0
  const unit = parseUnit(args, 5)
  const end = args.has(4) ? args.integer(4) : -1
  const bytes = db.read(args.at(1), StringValue)?.bytes
  if (!bytes) return reply.integer(bit === 1 ? -1 : 0)
  const [from, to] = bitRange(bytes, start, end, unit)
  if (from >= to) return reply.integer(-1)
  const position = findBit(bytes, bit, from, to)
  // With no end given, a string is taken to go on in zeros.
  reply.integer(position < 0 && bit === 0 && !args.has(4) ? to : position)
}

function bitOperation({ db, args, reply }: CommandContext): void {
  const operator = args.keyword(1)
  if (!isBitOperator(operator)) throw syntaxError
  const keys = args.slice(3)
  if (operator === 'NOT' && keys.length > 1)
    throw new CommandError('ERR BITOP NOT must be called with a single source key.')
  if (['DIFF', 'DIFF1', 'ANDOR'].includes(operator) && keys.length < 2)
    throw new CommandError(`ERR BITOP ${operator} must be called with at least two source keys.`)
  const operands = keys.map((key) => db.read(key, StringValue)?.bytes ?? Bytes.empty)
  const length = operands.reduce((longest, operand) => Math.max(longest, operand.length), 0)
  if (length === 0) db.delete(args.at(2))
  else {
    const result = db.scratch(StringValue)
    combineBitmaps(operator, operands, result.resize(length))
    db.store(args.at(2), result, 'set')
  }
  reply.integer(length)
}

/** How many bits a step of a range is. */
function parseUnit(args: Args, index: number): number {
  const unit = args.has(index) ? args.keyword(index) : 'BYTE'
  if (unit !== 'BYTE' && unit !== 'BIT') throw syntaxError
  return unit === 'BYTE' ? 8 : 1
}

/** From the first bit to just past the last. An end before the string means its first step, as in GETRANGE. */
function bitRange(bytes: Bytes, start: number, end: number, unit: number): [from: number, to: number] {
  const steps = (bytes.length * 8) / unit
  const position = (index: number): number => Math.max(index < 0 ? steps + index : index, 0)
  return [position(start) * unit, Math.min(position(end) + 1, steps) * unit]
}
