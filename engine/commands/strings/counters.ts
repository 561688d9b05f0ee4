import { CommandError } from '../../base/command-error'
import { addInt64, INT64_MIN, type Int64 } from '../../base/int64'
import { LongDouble } from '../../base/long-double'
import { StringValue } from '../../values/string'
import type { CommandContext } from '../context'
import { notFinite, notFloat, notInteger, overflow } from '../errors'
import type { CommandDefinition } from '../table/command'
import { asStrings } from './logging'

const FLAGS = ['write', 'denyoom', 'fast'] as const

export const counterCommands: CommandDefinition[] = [
  {
    syntax: 'INCR key',
    summary: 'Add one to a counter.',
    flags: FLAGS,
    run: (context) => increment(context, 1),
  },
  {
    syntax: 'DECR key',
    summary: 'Subtract one from a counter.',
    flags: FLAGS,
    run: (context) => increment(context, -1),
  },
  {
    syntax: 'INCRBY key increment',
    summary: 'Add an integer to a counter.',
    flags: FLAGS,
    run: (context) => increment(context, context.args.int64(2)),
  },
  {
    syntax: 'DECRBY key decrement',
    summary: 'Subtract an integer from a counter.',
    flags: FLAGS,
    run: (context) => {
      const amount = context.args.int64(2)
      if (amount === INT64_MIN) throw new CommandError('ERR decrement would overflow')
      increment(context, -amount)
    },
  },
  {
    syntax: 'INCRBYFLOAT key increment',
    summary: 'Add a floating-point number to a counter.',
    flags: FLAGS,
    logged: asStrings,
    run: incrementByFloat,
  },
]

function increment({ db, args, reply }: CommandContext, amount: Int64): void {
  const value = db.write(args.at(1), StringValue, 'incrby')
  const current = value ? value.integer : 0
  if (current === undefined) throw notInteger
  const sum = addInt64(current, amount)
  if (sum === undefined) throw overflow
  if (!value?.replaceInteger(sum)) db.setString(args.at(1), sum, 'incrby', true)
  reply.integer(sum)
}

function incrementByFloat({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StringValue)
  const current = value ? LongDouble.parse(value.bytes) : LongDouble.zero
  if (!current) throw notFloat
  const sum = current.plus(args.longDouble(2))
  if (!sum.isFinite) throw notFinite
  const text = sum.format()
  db.setString(args.at(1), text, 'incrbyfloat', true)
  reply.bulk(text)
}
