import { CommandError } from '../../base/command-error'
import { addInt64, INT64_MIN, type Int64 } from '../../base/int64'
import { StringValue } from '../../values/string'
import type { CommandContext } from '../context'
import { notInteger, overflow } from '../errors'
import type { CommandDefinition } from '../table/command'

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
]

function increment({ db, args, reply }: CommandContext, amount: Int64): void {
  const value = db.write(args.at(1), StringValue)
  const current = value ? value.integer : 0
  if (current === undefined) throw notInteger
  const sum = addInt64(current, amount)
  if (sum === undefined) throw overflow
  db.setString(args.at(1), sum, 'incrby', true)
  reply.integer(sum)
}
