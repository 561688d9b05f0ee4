import type { Bytes } from '../../base/bytes'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { SetValue } from '../../values/set'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { forEachPick, parsePickCount, pickTotal } from '../random-picks'
import { parseCursor, parseScanOptions, replyScanPage } from '../scanning'
import type { Family } from '../table/command'
import { keyRange } from '../table/key-specs'
import { bytesOf, itemsOf, type Outcome } from '../table/logging'
import { algebraCommands, replyMembers } from './algebra'

/** Popping this many times what is left makes Redis build the rest anew, in a compact encoding if it fits. */
const REBUILD_RATIO = 5

export const sets: Family = {
  group: 'set',
  commands: [
    {
      syntax: 'SADD key member [member ...]',
      summary: 'Add members to a set.',
      flags: ['write', 'denyoom', 'fast'],
      run: ({ db, args, reply }) => {
        const set = db.writeOrCreate(args.at(1), SetValue)
        set.expect(args.length - 2, args.at(2))
        reply.integer(args.countFrom(2, (member) => set.add(member)))
      },
    },
    {
      syntax: 'SREM key member [member ...]',
      summary: 'Remove members from a set.',
      flags: ['write', 'fast'],
      run: ({ db, args, reply }) => {
        const set = db.write(args.at(1), SetValue)
        reply.integer(set ? args.countFrom(2, (member) => set.delete(member)) : 0)
      },
    },
    {
      syntax: 'SCARD key',
      summary: 'Count the members of a set.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), SetValue)?.length ?? 0),
    },
    {
      syntax: 'SISMEMBER key member',
      summary: 'Check whether a set has a member.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.flag(db.read(args.at(1), SetValue)?.has(args.at(2)) ?? false),
    },
    {
      syntax: 'SMISMEMBER key member [member ...]',
      summary: 'Check for each of several members whether a set has it.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => {
        const set = db.read(args.at(1), SetValue)
        reply.tree(args.slice(2).map((member) => (set?.has(member) ? 1 : 0)))
      },
    },
    {
      syntax: 'SMEMBERS key',
      summary: 'Read all the members of a set.',
      flags: ['readonly'],
      run: ({ db, args, reply }) => replyMembers(reply, db.read(args.at(1), SetValue)),
    },
    {
      syntax: 'SSCAN key cursor [MATCH pattern] [COUNT count]',
      summary: 'Read the members of a set a few at a time.',
      flags: ['readonly'],
      run: scan,
    },
    {
      syntax: 'SRANDMEMBER key [count]',
      summary: 'Read members picked at random; a negative count allows repeats.',
      flags: ['readonly'],
      run: readRandom,
    },
    {
      syntax: 'SPOP key [count]',
      summary: 'Take members picked at random.',
      flags: ['write', 'fast'],
      logged: logPop,
      run: pop,
    },
    {
      syntax: 'SMOVE source destination member',
      summary: 'Move a member from one set to another.',
      flags: ['write', 'fast'],
      keys: [keyRange(1), keyRange(2)],
      run: move,
    },
    ...algebraCommands,
  ],
}

function scan({ db, args, reply }: CommandContext): void {
  const cursor = parseCursor(args, 2)
  const set = db.read(args.at(1), SetValue)
  if (!set) return replyScanPage(reply, 0, [])
  const options = parseScanOptions(args, 3)
  const found: Bytes[] = []
  const next = set.scan(cursor, options.count, (member) => options.matches(member) && found.push(member))
  replyScanPage(reply, next, found)
}

function readRandom({ db, args, reply, random }: CommandContext): void {
  if (args.length > 3) throw syntaxError
  if (!args.has(2)) return reply.bulkOrNull(db.read(args.at(1), SetValue)?.randomMember())
  const { count } = parsePickCount(args)
  const set = db.read(args.at(1), SetValue)
  reply.array(pickTotal(count, set?.length ?? 0))
  if (!set) return
  const members = {
    length: set.length,
    all: () => set.all(),
    one: () => set.randomMember(),
    identity: (member: Bytes) => member.toString(),
  }
  forEachPick(random, members, count, (member) => reply.bulk(member))
}

function pop({ db, args, reply }: CommandContext): void {
  if (args.length > 3) throw syntaxError
  const count = args.has(2) ? args.count(2) : undefined
  const set = db.write(args.at(1), SetValue)
  if (count === undefined) return set ? popOne(set, reply) : reply.null()
  const taken = Math.min(count, set?.length ?? 0)
  reply.set(taken)
  if (!set) return
  for (let left = taken; left > 0; left--) popOne(set, reply)
  if (set.encoding === 'hashtable' && taken >= set.length * REBUILD_RATIO) set.convertTo('listpack')
}

function logPop({ args }: CommandContext, outcome: Outcome): LoggedCommand[] {
  const members = args.has(2) ? itemsOf(outcome.reply()) : [outcome.reply()]
  return [['SREM', args.at(1), ...members.map(bytesOf)]]
}

function popOne(set: SetValue, reply: ReplyWriter): void {
  const member = set.randomMember()
  reply.bulk(member)
  set.delete(member)
}

function move({ db, args, reply }: CommandContext): void {
  const member = args.at(3)
  const source = db.write(args.at(1), SetValue, 'srem')
  if (!source) return reply.flag(false)
  if (args.at(1).equals(args.at(2))) return reply.flag(source.has(member))
  const destination = db.writeOrCreate(args.at(2), SetValue, 'sadd')
  const moves = source.delete(member)
  if (moves && destination.isEmpty) destination.expect(1, member)
  if (moves) destination.add(member)
  reply.flag(moves)
}
