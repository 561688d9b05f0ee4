import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { Database } from '../../keyspace/database'
import { compactString, StringValue } from '../../values/string'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError, wrongArity } from '../errors'
import { isExpiryUnit, parsePositiveExpiry, type ExpiryUnit } from '../expiry-time'
import type { CommandDefinition, Handler } from '../table/command'
import { keyRange } from '../table/key-specs'

const EXPIRY = 'EX seconds | PX milliseconds | EXAT unix-time-seconds | PXAT unix-time-milliseconds'

export const setCommands: CommandDefinition[] = [
  {
    syntax: `SET key value [NX | XX] [GET] [${EXPIRY} | KEEPTTL]`,
    summary: 'Store a string, whatever the key held.',
    flags: ['write', 'denyoom'],
    run: set,
  },
  {
    syntax: 'SETNX key value',
    summary: 'Store a string, unless the key exists.',
    flags: ['write', 'denyoom', 'fast'],
    run: ({ db, args, reply }) => {
      const isNew = !db.has(args.at(1))
      if (isNew) store(db, args.at(1), args.at(2))
      reply.flag(isNew)
    },
  },
  {
    syntax: 'SETEX key seconds value',
    summary: 'Store a string that expires in so many seconds.',
    flags: ['write', 'denyoom'],
    run: setExpiring('EX'),
  },
  {
    syntax: 'PSETEX key milliseconds value',
    summary: 'Store a string that expires in so many milliseconds.',
    flags: ['write', 'denyoom'],
    run: setExpiring('PX'),
  },
  {
    syntax: 'GETSET key value',
    summary: 'Store a string, and return the one it replaces.',
    flags: ['write', 'denyoom', 'fast'],
    run: ({ db, args, reply }) => {
      reply.bulkOrNull(db.read(args.at(1), StringValue)?.bytes)
      store(db, args.at(1), args.at(2))
    },
  },
  {
    syntax: 'MSET key value [key value ...]',
    summary: 'Store several strings at once.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1, -1, 2)],
    run: (context) => {
      storePairs(context, () => true)
      context.reply.ok()
    },
  },
  {
    syntax: 'MSETNX key value [key value ...]',
    summary: 'Store several strings at once, unless any of the keys exists.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1, -1, 2)],
    run: (context) => context.reply.flag(storePairs(context, (key) => !context.db.has(key))),
  },
]

function store(db: Database, key: Bytes, value: Bytes, expiry?: Int64 | 'keep'): void {
  db.setString(key, compactString(value), 'set', expiry === 'keep')
  if (expiry !== undefined && expiry !== 'keep') db.expireAt(key, expiry)
}

interface SetOptions {
  condition?: 'NX' | 'XX'
  get?: boolean
  expiry?: ExpiryUnit | 'KEEPTTL'
  expiryAt: number
}

/** An option may repeat, but not stand beside its rival. */
function parseSetOptions(args: Args): SetOptions {
  const options: SetOptions = { expiryAt: 0 }
  for (let i = 3; args.has(i); i++) {
    const option = args.keyword(i)
    if ((option === 'NX' || option === 'XX') && (options.condition ?? option) === option)
      options.condition = option
    else if (option === 'GET') options.get = true
    else if (option === 'KEEPTTL' && (options.expiry ?? option) === option) options.expiry = option
    else if (isExpiryUnit(option) && (options.expiry ?? option) === option && args.has(i + 1)) {
      options.expiry = option
      options.expiryAt = ++i
    } else throw syntaxError
  }
  return options
}

function set(context: CommandContext): void {
  const { db, args, reply } = context
  const key = args.at(1)
  const { condition, get, expiry, expiryAt } = parseSetOptions(args)
  const time = expiry === 'KEEPTTL' ? 'keep' : expiry && parsePositiveExpiry(context, expiryAt, expiry)
  if (get) reply.bulkOrNull(db.read(key, StringValue)?.bytes)
  const applies = !condition || db.has(key) === (condition === 'XX')
  if (applies) store(db, key, args.at(2), time)
  if (get) return
  if (applies) reply.ok()
  else reply.null()
}

function setExpiring(unit: ExpiryUnit): Handler {
  return (context) => {
    const { db, args, reply } = context
    store(db, args.at(1), args.at(3), parsePositiveExpiry(context, 2, unit))
    reply.ok()
  }
}

function storePairs({ db, args, command }: CommandContext, allows: (key: Bytes) => boolean): boolean {
  if (args.length % 2 === 0) throw wrongArity(command.name)
  for (let i = 1; args.has(i); i += 2) if (!allows(args.at(i))) return false
  for (let i = 1; args.has(i); i += 2) store(db, args.at(i), args.at(i + 1))
  return true
}
