import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { Int64 } from '../../base/int64'
import { FieldType, type Overflow } from '../../structures/bitfield'
import { StringValue } from '../../values/string'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { parseBitOffset } from './bit-offset'

const HASH_SIGN = 0x23

const badType = new CommandError(
  'ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.',
)
const badOverflow = new CommandError('ERR Invalid OVERFLOW type specified')
const onlyGet = new CommandError('ERR BITFIELD_RO only supports the GET subcommand')

interface FieldOperation {
  action: 'GET' | 'SET' | 'INCRBY'
  type: FieldType
  offset: number
  operand: Int64
  overflow: Overflow
}

export const fieldCommands: CommandDefinition[] = [
  {
    syntax:
      'BITFIELD key [GET encoding offset | OVERFLOW <WRAP | SAT | FAIL> | SET encoding offset value | INCRBY encoding offset increment ...]',
    summary: 'Read, set and increment integers of any width inside a string.',
    flags: ['write', 'denyoom'],
    run: bitField,
  },
  {
    syntax: 'BITFIELD_RO key [GET encoding offset ...]',
    summary: 'Read integers of any width from inside a string.',
    flags: ['readonly', 'fast'],
    run: bitField,
  },
]

function bitField(context: CommandContext): void {
  const { db, args, command, reply } = context
  const operations = parseOperations(context)
  let neededBytes = 0
  for (const { action, type, offset } of operations) {
    if (action !== 'GET') neededBytes = Math.max(neededBytes, Math.ceil((offset + type.width) / 8))
  }
  reply.array(operations.length)
  if (neededBytes === 0) {
    const bytes = db.read(args.at(1), StringValue)?.bytes ?? Bytes.empty
    for (const { type, offset } of operations) reply.integer(type.read(bytes, offset))
    return
  }
  if (command.is.readonly) throw onlyGet
  const value = db.writeOrCreate(args.at(1), StringValue, 'setbit')
  // The string grows to hold every field that is written to, even one whose write then fails.
  if (neededBytes > value.length) value.edit(neededBytes, neededBytes)
  else value.makeRaw()
  for (const operation of operations) {
    const answer = perform(operation, value)
    if (answer === undefined) reply.null()
    else reply.integer(answer)
  }
}

function perform(
  { action, type, offset, operand, overflow }: FieldOperation,
  value: StringValue,
): Int64 | undefined {
  const held = type.read(value.bytes, offset)
  if (action === 'GET') return held
  const next = action === 'SET' ? type.assigned(operand, overflow) : type.incremented(held, operand, overflow)
  if (next === undefined) return undefined
  if (next !== held)
    type.write(value.edit(Math.floor(offset / 8), Math.ceil((offset + type.width) / 8)), offset, next)
  return action === 'SET' ? held : next
}

function parseOperations({ args, limits }: CommandContext): FieldOperation[] {
  const operations: FieldOperation[] = []
  let overflow: Overflow = 'WRAP'
  for (let at = 2; args.has(at);) {
    const action = args.keyword(at)
    if (action === 'OVERFLOW' && args.has(at + 1)) {
      overflow = parseOverflow(args.keyword(at + 1))
      at += 2
      continue
    }
    const words = action === 'GET' ? 3 : 4
    if ((action !== 'GET' && action !== 'SET' && action !== 'INCRBY') || !args.has(at + words - 1))
      throw syntaxError
    const type = FieldType.named(args.at(at + 1).excerpt(4))
    if (!type) throw badType
    const position = args.at(at + 2)
    const offset =
      position.length > 0 && position.at(0) === HASH_SIGN
        ? parseBitOffset(position.slice(1), limits, type.width)
        : parseBitOffset(position, limits)
    operations.push({ action, type, offset, operand: action === 'GET' ? 0 : args.int64(at + 3), overflow })
    at += words
  }
  return operations
}

function parseOverflow(word: string): Overflow {
  if (word !== 'WRAP' && word !== 'SAT' && word !== 'FAIL') throw badOverflow
  return word
}
