import { Bytes } from '../../base/bytes'
import { formatDouble, formatSeventeenDigits } from '../../base/double'
import { randomBelow } from '../../base/random'
import { SortedSetValue } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import { syntaxError, wrongArity } from '../errors'
import { forEachPick, parsePickCount, pickTotal } from '../random-picks'
import { parseCursor, parseScanOptions, replyScanPage } from '../scanning'
import type { Family } from '../table/command'
import { addCommands } from './add'
import { algebraCommands } from './algebra'
import { popCommands } from './pop'
import { rangeCommands } from './ranges'
import { replyMember, replyScore } from './replies'

export const sortedSets: Family = {
  group: 'sorted-set',
  commands: [
    {
      syntax: 'ZCARD key',
      summary: 'Count the members of a sorted set.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), SortedSetValue)?.length ?? 0),
    },
    {
      syntax: 'ZSCORE key member',
      summary: "Read a member's score.",
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) =>
        replyScore(reply, db.read(args.at(1), SortedSetValue)?.scoreOf(args.at(2))),
    },
    {
      syntax: 'ZMSCORE key member [member ...]',
      summary: 'Read the scores of several members.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => {
        const set = db.read(args.at(1), SortedSetValue)
        reply.array(args.length - 2)
        for (const member of args.slice(2)) replyScore(reply, set?.scoreOf(member))
      },
    },
    {
      syntax: 'ZRANK key member [WITHSCORE]',
      summary: "Read a member's rank, counting from the lowest score.",
      flags: ['readonly', 'fast'],
      run: (context) => readRank(context, false),
    },
    {
      syntax: 'ZREVRANK key member [WITHSCORE]',
      summary: "Read a member's rank, counting from the highest score.",
      flags: ['readonly', 'fast'],
      run: (context) => readRank(context, true),
    },
    {
      syntax: 'ZREM key member [member ...]',
      summary: 'Remove members from a sorted set.',
      flags: ['write', 'fast'],
      run: ({ db, args, reply }) => {
        const set = db.write(args.at(1), SortedSetValue)
        reply.integer(args.slice(2).filter((member) => set?.remove(member)).length)
      },
    },
    {
      syntax: 'ZSCAN key cursor [MATCH pattern] [COUNT count]',
      summary: 'Go through the members and scores of a sorted set, a few at a time.',
      flags: ['readonly'],
      run: scan,
    },
    {
      syntax: 'ZRANDMEMBER key [count [WITHSCORES]]',
      summary: 'Read members picked at random; a negative count allows repeats.',
      flags: ['readonly'],
      run: readRandom,
    },
    ...addCommands,
    ...rangeCommands,
    ...popCommands,
    ...algebraCommands,
  ],
}

function readRank({ command, db, args, reply }: CommandContext, reverse: boolean): void {
  if (args.has(4)) throw wrongArity(command.name)
  const withScore = args.has(3)
  if (withScore && args.keyword(3) !== 'WITHSCORE') throw syntaxError
  const set = db.read(args.at(1), SortedSetValue)
  const rank = set?.rankOf(args.at(2))
  if (!set || rank === undefined) return withScore ? reply.nullArray() : reply.null()
  if (withScore) reply.array(2)
  reply.integer(reverse ? set.length - 1 - rank : rank)
  if (withScore) replyScore(reply, set.scoreOf(args.at(2)))
}

function scan({ db, args, reply }: CommandContext): void {
  const cursor = parseCursor(args, 2)
  const set = db.read(args.at(1), SortedSetValue)
  if (!set) return replyScanPage(reply, 0, [])
  const options = parseScanOptions(args, 3)
  // Here alone, Redis prints the scores of a skiplist in another way.
  const format = set.encoding === 'skiplist' ? formatSeventeenDigits : formatDouble
  const found: Bytes[] = []
  const next = set.scan(cursor, options.count, (member, score) => {
    if (options.matches(member)) found.push(member, Bytes.of(format(score)))
  })
  replyScanPage(reply, next, found)
}

function readRandom({ db, args, reply, random }: CommandContext): void {
  const { count, paired } = args.has(2) ? parsePickCount(args, 'WITHSCORES') : { count: 1, paired: false }
  const set = db.read(args.at(1), SortedSetValue)
  if (!set) return args.has(2) ? reply.array(0) : reply.null()
  const { length } = set
  const one = (): number => randomBelow(random, length)
  const replyRank = (rank: number): void =>
    set.forEach((member, score) => replyMember(reply, member, score, paired), rank, rank + 1)
  if (!args.has(2)) return replyRank(one())
  reply[paired ? 'pairs' : 'array'](pickTotal(count, length))
  const all = (): number[] => Array.from({ length }, (_, rank) => rank)
  forEachPick(random, { length, all, one, identity: (rank) => rank }, count, replyRank)
}
