import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { parseInt64 } from '../../base/int64'
import type { Database } from '../../keyspace/database'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { SetValue } from '../../values/set'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { noKeys } from '../multi-pop'
import type { CommandDefinition, Handler } from '../table/command'
import { countedKeys, keyRange } from '../table/key-specs'

/** A missing key is an empty set. */
type Operand = SetValue | undefined
type Combine = (operands: Operand[], result: SetValue) => void

const STORE_KEYS = [keyRange(1), keyRange(2, -1)]
const MEMBERS_PER_STEP = 128

export const algebraCommands: CommandDefinition[] = [
  {
    syntax: 'SINTER key [key ...]',
    summary: 'Read the members that all the sets have.',
    flags: ['readonly'],
    run: ({ db, args, reply }) =>
      reply.counted('set', () =>
        forEachShared(readSets(db, args.slice(1)), Infinity, (member) => reply.bulk(member)),
      ),
  },
  {
    syntax: 'SINTERCARD numkeys key [key ...] [LIMIT limit]',
    summary: 'Count the members that all the sets have.',
    flags: ['readonly'],
    keys: [countedKeys(1)],
    run: countShared,
  },
  {
    syntax: 'SINTERSTORE destination key [key ...]',
    summary: 'Store the members that all the sets have.',
    flags: ['write', 'denyoom'],
    keys: STORE_KEYS,
    run: store(intersect),
  },
  {
    syntax: 'SUNION key [key ...]',
    summary: 'Read the members that any of the sets has.',
    flags: ['readonly'],
    run: read(unite),
  },
  {
    syntax: 'SUNIONSTORE destination key [key ...]',
    summary: 'Store the members that any of the sets has.',
    flags: ['write', 'denyoom'],
    keys: STORE_KEYS,
    run: store(unite),
  },
  {
    syntax: 'SDIFF key [key ...]',
    summary: 'Read the members that only the first set has.',
    flags: ['readonly'],
    run: read(subtract),
  },
  {
    syntax: 'SDIFFSTORE destination key [key ...]',
    summary: 'Store the members that only the first set has.',
    flags: ['write', 'denyoom'],
    keys: STORE_KEYS,
    run: store(subtract),
  },
]

export function replyMembers(reply: ReplyWriter, set: Operand): void {
  reply.set(set?.length ?? 0)
  set?.forEach((member) => reply.bulk(member))
}

function readSets(db: Database, keys: Bytes[]): Operand[] {
  return keys.map((key) => db.read(key, SetValue))
}

function combined(db: Database, keys: Bytes[], combine: Combine): SetValue {
  const result = db.scratch(SetValue)
  combine(readSets(db, keys), result)
  return result
}

function read(combine: Combine): Handler {
  return ({ db, args, reply }) => replyMembers(reply, combined(db, args.slice(1), combine))
}

function store(combine: Combine): Handler {
  return ({ db, args, reply }) => {
    const result = combined(db, args.slice(2), combine)
    reply.integer(result.length)
    db.store(args.at(1), result)
  }
}

/** Visits up to `limit` members that all operands have, and returns how many. */
function forEachShared(operands: Operand[], limit: number, visit?: (member: Bytes) => void): number {
  if (!operands.every((set) => set !== undefined)) return 0
  const [smallest, ...others] = operands.toSorted((a, b) => a.length - b.length)
  let count = 0
  let cursor = 0
  do {
    cursor = smallest!.scan(cursor, MEMBERS_PER_STEP, (member) => {
      if (count === limit || !others.every((set) => set.has(member))) return
      visit?.(member)
      count++
    })
  } while (cursor !== 0 && count < limit)
  return count
}

function intersect(operands: Operand[], result: SetValue): void {
  const shared: Bytes[] = []
  forEachShared(operands, Infinity, (member) => shared.push(member))
  const fitsIntset =
    shared.length <= result.space.limits['set-max-intset-entries'] &&
    shared.every((member) => parseInt64(member) !== undefined)
  if (!fitsIntset) result.convertTo('listpack')
  for (const member of shared) result.add(member)
}

function unite(operands: Operand[], result: SetValue): void {
  for (const set of operands) set?.forEach((member) => result.add(member))
}

/** Takes whichever way has fewer look-ups: testing each member against the others, or removing theirs. */
function subtract([first, ...rest]: Operand[], result: SetValue): void {
  const others = rest.filter((set) => set !== undefined)
  if (!first || others.some(({ cell }) => cell === first.cell)) return
  const removals = others.reduce((sum, set) => sum + set.length, first.length)
  // A test stops at the first set that has the member: about halfway.
  if (Math.floor((first.length * (others.length + 1)) / 2) <= removals) {
    first.forEach((member) => others.some((set) => set.has(member)) || result.add(member))
  } else {
    unite([first], result)
    for (const set of others) set.forEach((member) => result.delete(member))
  }
}

function countShared({ db, args, reply }: CommandContext): void {
  const optionsAt = 2 + args.integerFrom(1, 1, noKeys)
  if (optionsAt > args.length)
    throw new CommandError("ERR Number of keys can't be greater than number of args")
  let limit = 0
  for (let i = optionsAt; args.has(i); i += 2) {
    if (args.keyword(i) !== 'LIMIT' || !args.has(i + 1)) throw syntaxError
    limit = args.count(i + 1, new CommandError("ERR LIMIT can't be negative"))
  }
  reply.integer(forEachShared(readSets(db, args.slice(2, optionsAt)), limit || Infinity))
}
