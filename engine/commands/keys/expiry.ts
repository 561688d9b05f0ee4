import { CommandError } from '../../base/command-error'
import { addInt64 } from '../../base/int64'
import type { Args } from '../args'
import { EXPIRY_CONDITIONS, EXPIRY_UNITS, toExpiryTime, type ExpiryUnit } from '../expiry-time'
import type { CommandDefinition, Handler } from '../table/command'
import { asExpiry } from '../table/logging'

export const expiryCommands: CommandDefinition[] = [
  {
    syntax: 'EXPIRE key seconds [NX | XX | GT | LT]',
    summary: 'Make a key expire in so many seconds.',
    flags: ['write', 'fast'],
    logged: asExpiry,
    run: expire('EX'),
  },
  {
    syntax: 'PEXPIRE key milliseconds [NX | XX | GT | LT]',
    summary: 'Make a key expire in so many milliseconds.',
    flags: ['write', 'fast'],
    logged: asExpiry,
    run: expire('PX'),
  },
  {
    syntax: 'EXPIREAT key unix-time-seconds [NX | XX | GT | LT]',
    summary: 'Make a key expire at a Unix time in seconds.',
    flags: ['write', 'fast'],
    logged: asExpiry,
    run: expire('EXAT'),
  },
  {
    syntax: 'PEXPIREAT key unix-time-milliseconds [NX | XX | GT | LT]',
    summary: 'Make a key expire at a Unix time in milliseconds.',
    flags: ['write', 'fast'],
    logged: asExpiry,
    run: expire('PXAT'),
  },
  {
    syntax: 'TTL key',
    summary: 'Read how many seconds a key has left.',
    flags: ['readonly', 'fast'],
    run: readExpiry('EX'),
  },
  {
    syntax: 'PTTL key',
    summary: 'Read how many milliseconds a key has left.',
    flags: ['readonly', 'fast'],
    run: readExpiry('PX'),
  },
  {
    syntax: 'EXPIRETIME key',
    summary: 'Read when a key expires, as a Unix time in seconds.',
    flags: ['readonly', 'fast'],
    run: readExpiry('EXAT'),
  },
  {
    syntax: 'PEXPIRETIME key',
    summary: 'Read when a key expires, as a Unix time in milliseconds.',
    flags: ['readonly', 'fast'],
    run: readExpiry('PXAT'),
  },
  {
    syntax: 'PERSIST key',
    summary: 'Keep a key for good, dropping its expiry.',
    flags: ['write', 'fast'],
    run: ({ db, args, reply }) => reply.flag(db.persist(args.at(1))),
  },
]

function parseConditions(args: Args): string[] {
  const conditions = new Set<string>()
  for (let i = 3; args.has(i); i++) {
    if (!EXPIRY_CONDITIONS[args.keyword(i)]) throw new CommandError(`ERR Unsupported option ${args.quote(i)}`)
    conditions.add(args.keyword(i))
  }
  if (conditions.has('NX') && conditions.size > 1) {
    throw new CommandError('ERR NX and XX, GT or LT options at the same time are not compatible')
  }
  if (conditions.has('GT') && conditions.has('LT')) {
    throw new CommandError('ERR GT and LT options at the same time are not compatible')
  }
  return [...conditions]
}

function expire(unit: ExpiryUnit): Handler {
  return (context) => {
    const { db, args, reply } = context
    const conditions = parseConditions(args)
    const time = toExpiryTime(context, args.int64(2), unit)
    const value = db.peek(args.at(1))
    const current = value && (db.expiryOf(value) ?? Infinity)
    const applies =
      current !== undefined && conditions.every((name) => EXPIRY_CONDITIONS[name]!(current, time))
    if (applies) db.expireAt(args.at(1), time)
    reply.flag(applies)
  }
}

function readExpiry(unit: ExpiryUnit): Handler {
  const { scale, relative } = EXPIRY_UNITS[unit]
  return ({ db, args, reply, now }) => {
    const value = db.inspect(args.at(1))
    const expiry = value && db.expiryOf(value)
    if (expiry === undefined) return reply.integer(value ? -1 : -2)
    const ms = relative ? (expiry < now ? 0 : addInt64(expiry, -now)!) : expiry
    reply.integer(scale === 1 ? ms : (BigInt(ms) + 500n) / 1000n)
  }
}
