import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { Int64 } from '../../base/int64'
import { compactString, StringValue } from '../../values/string'
import type { CommandContext } from '../context'
import { wrongArity } from '../errors'
import { EXPIRY_OPTIONS, parsePositiveExpiry, type ExpiryUnit } from '../expiry-time'
import type { CommandDefinition, Handler } from '../table/command'
import { countedKeys, keyRange } from '../table/key-specs'
import { asSent } from '../table/logging'
import { COMPARISON_OPTIONS, comparisonHolds, COMPARISONS } from './comparisons'
import { asStrings } from './logging'
import { expiryTimeOf, parseSetOptions, type SetOptions } from './set-options'

const MSETEX_OPTIONS = ['NX', 'XX', 'KEEPTTL']
const SET_OPTIONS = [...MSETEX_OPTIONS, 'GET', ...COMPARISONS]

const invalidKeyCount = new CommandError('ERR invalid numkeys value')

export const setCommands: CommandDefinition[] = [
  {
    syntax: `SET key value [NX | XX | ${COMPARISON_OPTIONS}] [GET] [${EXPIRY_OPTIONS} | KEEPTTL]`,
    summary: 'Store a string, whatever the key held.',
    flags: ['write', 'denyoom'],
    logged: (context, outcome) => (context.args.has(3) ? asStrings : asSent)(context, outcome),
    run: set,
  },
  {
    syntax: 'SETNX key value',
    summary: 'Store a string, unless the key exists.',
    flags: ['write', 'denyoom', 'fast'],
    run: (context) => {
      const { db, args, reply } = context
      const isNew = !db.has(args.at(1))
      if (isNew) store(context, args.at(1), args.at(2))
      reply.flag(isNew)
    },
  },
  {
    syntax: 'SETEX key seconds value',
    summary: 'Store a string that expires in so many seconds.',
    flags: ['write', 'denyoom'],
    logged: asStrings,
    run: setExpiring('EX'),
  },
  {
    syntax: 'PSETEX key milliseconds value',
    summary: 'Store a string that expires in so many milliseconds.',
    flags: ['write', 'denyoom'],
    logged: asStrings,
    run: setExpiring('PX'),
  },
  {
    syntax: 'GETSET key value',
    summary: 'Store a string, and return the one it replaces.',
    flags: ['write', 'denyoom', 'fast'],
    run: (context) => {
      const { db, args, reply } = context
      reply.bulkOrNull(db.read(args.at(1), StringValue)?.bytes)
      store(context, args.at(1), args.at(2))
    },
  },
  {
    syntax: 'MSET key value [key value ...]',
    summary: 'Store several strings at once.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1, -1, 2)],
    run: (context) => {
      setAll(context)
      context.reply.ok()
    },
  },
  {
    syntax: 'MSETNX key value [key value ...]',
    summary: 'Store several strings at once, unless any of the keys exists.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1, -1, 2)],
    run: (context) => context.reply.flag(setAll(context, 'NX')),
  },
  {
    syntax: `MSETEX numkeys key value [key value ...] [NX | XX] [${EXPIRY_OPTIONS} | KEEPTTL]`,
    summary: 'Store several strings at once, with one expiry.',
    flags: ['write', 'denyoom'],
    keys: [countedKeys(1, 2)],
    logged: asStrings,
    run: setAllExpiring,
  },
]

/** In Unix milliseconds; undefined drops the expiry that the key had. */
type Expiry = Int64 | 'keep' | undefined

function store({ db }: CommandContext, key: Bytes, value: Bytes, expiry?: Expiry): void {
  if (expiry === undefined || expiry === 'keep') {
    return db.setString(key, compactString(value), 'set', expiry === 'keep')
  }
  if (expiry > db.expiryCutoff) db.setString(key, compactString(value), 'set')
  db.expireAt(key, expiry)
}

function expiryOf(context: CommandContext, options: SetOptions): Expiry {
  return options.expiry === 'KEEPTTL' ? 'keep' : expiryTimeOf(context, options)
}

function meetsPresence({ db }: CommandContext, key: Bytes, presence: SetOptions['presence']): boolean {
  return !presence || db.has(key) === (presence === 'XX')
}

function set(context: CommandContext): void {
  const { db, args, reply } = context
  const key = args.at(1)
  if (!args.has(3)) {
    store(context, key, args.at(2))
    return reply.ok()
  }
  const options = parseSetOptions(args, 3, SET_OPTIONS)
  const { presence, comparison, get } = options
  const expiry = expiryOf(context, options)
  if (get) reply.bulkOrNull(db.read(key, StringValue)?.bytes)
  const applies =
    meetsPresence(context, key, presence) &&
    (!comparison || comparisonHolds(comparison.kind, db.write(key, StringValue)?.bytes, comparison.operand))
  if (applies) store(context, key, args.at(2), expiry)
  if (get) return
  if (applies) reply.ok()
  else reply.null()
}

function setExpiring(unit: ExpiryUnit): Handler {
  return (context) => {
    const { args, reply } = context
    store(context, args.at(1), args.at(3), parsePositiveExpiry(context, 2, unit))
    reply.ok()
  }
}

function setAll(context: CommandContext, presence?: 'NX'): boolean {
  const { args, command } = context
  if (args.length % 2 === 0) throw wrongArity(command.name)
  return storePairs(context, args.slice(1), presence)
}

function setAllExpiring(context: CommandContext): void {
  const { args, reply } = context
  const end = 2 + 2 * args.integerBetween(1, 1, 2 ** 31 - 1, invalidKeyCount)
  if (end > args.length) throw new CommandError('ERR wrong number of key-value pairs')
  const options = parseSetOptions(args, end, MSETEX_OPTIONS)
  reply.flag(storePairs(context, args.slice(2, end), options.presence, expiryOf(context, options)))
}

/** Stores all or none. */
function storePairs(
  context: CommandContext,
  words: Bytes[],
  presence: SetOptions['presence'],
  expiry?: Expiry,
): boolean {
  for (let i = 0; i < words.length; i += 2) if (!meetsPresence(context, words[i]!, presence)) return false
  for (let i = 0; i < words.length; i += 2) store(context, words[i]!, words[i + 1]!, expiry)
  return true
}
