import type { Bytes } from '../../base/bytes'
import { wrongType, type Database } from '../../keyspace/database'
import { HashValue, NEVER } from '../../values/hash'
import type { CommandContext } from '../context'
import { EXPIRY_OPTIONS, EXPIRY_UNITS, type ExpiryUnit } from '../expiry-time'
import type { CommandDefinition, Handler } from '../table/command'
import type { LogRule } from '../table/logging'
import { parseAccessArguments, parseExpireArguments, parseTrailingFields } from './field-lists'
import { logExpiries, logFields } from './logging'

const FIELDS = 'FIELDS numfields field [field ...]'
const CONDITION = '[NX | XX | GT | LT]'
const WRITES = ['write', 'fast'] as const
const READS = ['readonly', 'fast'] as const

// What these commands answer for each field.
const NO_FIELD = -2
const NO_EXPIRY = -1
const CONDITION_UNMET = 0
const CHANGED = 1
const DELETED = 2

export const expiryCommands: CommandDefinition[] = [
  {
    syntax: `HEXPIRE key seconds ${CONDITION} ${FIELDS}`,
    summary: 'Make fields of a hash expire in so many seconds.',
    flags: WRITES,
    logged: logExpire('EX'),
    run: expire('EX'),
  },
  {
    syntax: `HPEXPIRE key milliseconds ${CONDITION} ${FIELDS}`,
    summary: 'Make fields of a hash expire in so many milliseconds.',
    flags: WRITES,
    logged: logExpire('PX'),
    run: expire('PX'),
  },
  {
    syntax: `HEXPIREAT key unix-time-seconds ${CONDITION} ${FIELDS}`,
    summary: 'Make fields of a hash expire at a Unix time in seconds.',
    flags: WRITES,
    logged: logExpire('EXAT'),
    run: expire('EXAT'),
  },
  {
    syntax: `HPEXPIREAT key unix-time-milliseconds ${CONDITION} ${FIELDS}`,
    summary: 'Make fields of a hash expire at a Unix time in milliseconds.',
    flags: WRITES,
    logged: logExpire('PXAT'),
    run: expire('PXAT'),
  },
  {
    syntax: `HTTL key ${FIELDS}`,
    summary: 'Read how many seconds fields of a hash have left.',
    flags: READS,
    run: readExpiry('EX'),
  },
  {
    syntax: `HPTTL key ${FIELDS}`,
    summary: 'Read how many milliseconds fields of a hash have left.',
    flags: READS,
    run: readExpiry('PX'),
  },
  {
    syntax: `HEXPIRETIME key ${FIELDS}`,
    summary: 'Read when fields of a hash expire, as Unix times in seconds.',
    flags: READS,
    run: readExpiry('EXAT'),
  },
  {
    syntax: `HPEXPIRETIME key ${FIELDS}`,
    summary: 'Read when fields of a hash expire, as Unix times in milliseconds.',
    flags: READS,
    run: readExpiry('PXAT'),
  },
  {
    syntax: `HPERSIST key ${FIELDS}`,
    summary: 'Keep fields of a hash for good, dropping their expiry.',
    flags: WRITES,
    run: persist,
  },
  {
    syntax: `HGETEX key [${EXPIRY_OPTIONS} | PERSIST] ${FIELDS}`,
    summary: 'Read fields of a hash, and set or drop their expiry.',
    flags: WRITES,
    logged: (context) => logExpiries(context, parseAccessArguments(context, 'get').list),
    run: getAndExpire,
  },
  {
    syntax: `HSETEX key [FNX | FXX] [${EXPIRY_OPTIONS} | KEEPTTL] FIELDS numfields field value [field value ...]`,
    summary: 'Store fields of a hash, with an expiry.',
    flags: ['write', 'denyoom', 'fast'],
    logged: (context) => logFields(context, namesIn(parseAccessArguments(context, 'set').list)),
    run: setAndExpire,
  },
]

/** For the commands that report a wrong type before they read the arguments that name their event. */
function checkType({ db, args }: CommandContext): void {
  if ((db.peek(args.at(1))?.type ?? 'hash') !== 'hash') throw wrongType
}

function openToExpire({ db, args }: CommandContext, expiry: number): HashValue | undefined {
  const hash = db.write(
    args.at(1),
    HashValue,
    expiry === NEVER ? 'hpersist' : expiry <= db.expiryCutoff ? 'hdel' : 'hexpire',
  )
  hash?.expectExpiries()
  return hash
}

/** A time that has come deletes the field. */
function applyExpiry(hash: HashValue, field: Bytes, expiry: number, db: Database): number {
  if (expiry <= db.expiryCutoff) hash.delete(field)
  else hash.setExpiry(field, expiry)
  return expiry <= db.expiryCutoff ? DELETED : CHANGED
}

function replyPerField(
  { reply }: CommandContext,
  hash: HashValue | undefined,
  fields: Bytes[],
  answer: (expiry: number, field: Bytes, hash: HashValue) => number,
): void {
  reply.array(fields.length)
  for (const field of fields) {
    const expiry = hash?.expiryOf(field)
    reply.integer(hash && expiry !== undefined ? answer(expiry, field, hash) : NO_FIELD)
  }
}

function expire(unit: ExpiryUnit): Handler {
  return (context) => {
    checkType(context)
    const { fields, expiry, allows } = parseExpireArguments(context, unit)
    replyPerField(context, openToExpire(context, expiry), fields, (current, field, hash) =>
      !allows || allows(current, expiry) ? applyExpiry(hash, field, expiry, context.db) : CONDITION_UNMET,
    )
  }
}

function logExpire(unit: ExpiryUnit): LogRule {
  return (context) => logExpiries(context, parseExpireArguments(context, unit).fields)
}

function readExpiry(unit: ExpiryUnit): Handler {
  const { scale, relative } = EXPIRY_UNITS[unit]
  return (context) => {
    const { db, args, now } = context
    replyPerField(context, db.read(args.at(1), HashValue), parseTrailingFields(args), (expiry) =>
      expiry === NEVER ? NO_EXPIRY : Math.ceil((relative ? Math.max(expiry - now, 0) : expiry) / scale),
    )
  }
}

function persist(context: CommandContext): void {
  const { db, args } = context
  replyPerField(context, db.write(args.at(1), HashValue), parseTrailingFields(args), (expiry, field, hash) =>
    expiry === NEVER ? NO_EXPIRY : applyExpiry(hash, field, NEVER, db),
  )
}

function getAndExpire(context: CommandContext): void {
  const { db, args, reply } = context
  checkType(context)
  const options = parseAccessArguments(context, 'get')
  const expiry = options.hasAlternative ? NEVER : options.expiry
  const hash = expiry === undefined ? db.write(args.at(1), HashValue) : openToExpire(context, expiry)
  reply.array(options.list.length)
  for (const field of options.list) {
    const value = hash?.get(field)
    reply.bulkOrNull(value)
    if (hash && value && expiry !== undefined) applyExpiry(hash, field, expiry, db)
  }
}

function namesIn(pairs: Bytes[]): Bytes[] {
  return pairs.filter((_, index) => index % 2 === 0)
}

function setAndExpire(context: CommandContext): void {
  const { db, args, reply } = context
  const { list, expiry, condition, hasAlternative: keepExpiry } = parseAccessArguments(context, 'set')
  const fields = namesIn(list)
  const hash = db.writeOrCreate(args.at(1), HashValue, 'hset')
  const applies = !condition || fields.every((field) => hash.has(field) === (condition === 'FXX'))
  reply.flag(applies)
  if (!applies) return
  hash.expectFields(fields.length)
  const expiring = expiry === undefined ? undefined : openToExpire(context, expiry)
  for (const [index, field] of fields.entries()) {
    hash.set(field, list[index * 2 + 1]!, keepExpiry)
    if (expiring && expiry !== undefined) applyExpiry(expiring, field, expiry, db)
  }
}
