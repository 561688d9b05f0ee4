import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { addInt64, formatInt64, parseInt64 } from '../../base/int64'
import { LongDouble } from '../../base/long-double'
import { HashValue } from '../../values/hash'
import type { CommandContext } from '../context'
import { notFinite, overflow, wrongArity } from '../errors'
import type { Family } from '../table/command'
import { expiryCommands } from './expiry'
import { parseTrailingFields } from './field-lists'
import { logFields } from './logging'
import { readCommands } from './reading'

const ADDS = ['write', 'denyoom', 'fast'] as const
const ZERO = Bytes.of('0')

export const hashes: Family = {
  group: 'hash',
  commands: [
    {
      syntax: 'HSET key field value [field value ...]',
      summary: 'Store fields of a hash, and count those that are new.',
      flags: ADDS,
      run: (context) => context.reply.integer(setPairs(context)),
    },
    {
      syntax: 'HMSET key field value [field value ...]',
      summary: 'Store fields of a hash: the older form of HSET.',
      flags: ADDS,
      run: (context) => {
        setPairs(context)
        context.reply.ok()
      },
    },
    {
      syntax: 'HSETNX key field value',
      summary: 'Store a field of a hash, unless it exists.',
      flags: ADDS,
      run: ({ db, args, reply }) => {
        const hash = db.writeOrCreate(args.at(1), HashValue, 'hset')
        reply.flag(!hash.has(args.at(2)) && hash.set(args.at(2), args.at(3)))
      },
    },
    {
      syntax: 'HINCRBY key field increment',
      summary: 'Add an integer to a field of a hash.',
      flags: ADDS,
      run: incrementByInteger,
    },
    {
      syntax: 'HINCRBYFLOAT key field increment',
      summary: 'Add a floating-point number to a field of a hash.',
      flags: ADDS,
      logged: (context) => logFields(context, [context.args.at(2)]),
      run: incrementByFloat,
    },
    {
      syntax: 'HDEL key field [field ...]',
      summary: 'Delete fields of a hash.',
      flags: ['write', 'fast'],
      run: ({ db, args, reply }) => {
        const hash = db.write(args.at(1), HashValue)
        reply.integer(args.slice(2).filter((field) => hash?.delete(field)).length)
      },
    },
    {
      syntax: 'HGETDEL key FIELDS numfields field [field ...]',
      summary: 'Read fields of a hash and delete them.',
      flags: ['write', 'fast'],
      run: ({ db, args, reply }) => {
        const hash = db.write(args.at(1), HashValue, 'hdel')
        const fields = parseTrailingFields(args)
        reply.array(fields.length)
        for (const field of fields) {
          reply.bulkOrNull(hash?.get(field))
          hash?.delete(field)
        }
      },
    },
    ...readCommands,
    ...expiryCommands,
  ],
}

/** Returns how many fields are new. */
function setPairs({ db, args, command }: CommandContext): number {
  if (args.length % 2 === 1) throw wrongArity(command.name)
  const hash = db.writeOrCreate(args.at(1), HashValue, 'hset')
  hash.expectFields(args.length / 2 - 1)
  let added = 0
  for (let i = 2; args.has(i); i += 2) if (hash.set(args.at(i), args.at(i + 1))) added++
  return added
}

function incrementByInteger({ db, args, reply }: CommandContext): void {
  const amount = args.int64(3)
  const hash = db.writeOrCreate(args.at(1), HashValue)
  const current = parseInt64(hash.get(args.at(2)) ?? ZERO)
  if (current === undefined) throw new CommandError('ERR hash value is not an integer')
  const sum = addInt64(current, amount)
  if (sum === undefined) throw overflow
  hash.set(args.at(2), formatInt64(sum), true)
  reply.integer(sum)
}

function incrementByFloat({ db, args, reply }: CommandContext): void {
  const amount = args.longDouble(3)
  if (!amount.isFinite) throw new CommandError('ERR value is NaN or Infinity')
  const hash = db.writeOrCreate(args.at(1), HashValue)
  const sum = LongDouble.parse(hash.get(args.at(2)) ?? ZERO)?.plus(amount)
  if (!sum) throw new CommandError('ERR hash value is not a float')
  if (!sum.isFinite) throw notFinite
  const text = sum.format()
  hash.set(args.at(2), text, true)
  reply.bulk(text)
}
