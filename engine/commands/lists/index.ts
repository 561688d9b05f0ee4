import { CommandError } from '../../base/command-error'
import { INT64_MAX } from '../../base/int64'
import type { End } from '../../structures/packed-list'
import { ListValue } from '../../values/list'
import type { CommandContext } from '../context'
import { noSuchKey, syntaxError } from '../errors'
import { clampRange } from '../index-range'
import type { Family, Handler } from '../table/command'
import { popCommands, PUSH_EVENTS } from './pop'

const rankIsZero = new CommandError(
  "ERR RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
)

export const lists: Family = {
  group: 'list',
  commands: [
    {
      syntax: 'LPUSH key element [element ...]',
      summary: 'Add elements at the head of a list.',
      flags: ['write', 'denyoom', 'fast'],
      run: push('head', 'writeOrCreate'),
    },
    {
      syntax: 'RPUSH key element [element ...]',
      summary: 'Add elements at the tail of a list.',
      flags: ['write', 'denyoom', 'fast'],
      run: push('tail', 'writeOrCreate'),
    },
    {
      syntax: 'LPUSHX key element [element ...]',
      summary: 'Add elements at the head of a list that exists already.',
      flags: ['write', 'denyoom', 'fast'],
      run: push('head', 'write'),
    },
    {
      syntax: 'RPUSHX key element [element ...]',
      summary: 'Add elements at the tail of a list that exists already.',
      flags: ['write', 'denyoom', 'fast'],
      run: push('tail', 'write'),
    },
    {
      syntax: 'LLEN key',
      summary: 'Count the elements of a list.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), ListValue)?.length ?? 0),
    },
    {
      syntax: 'LINDEX key index',
      summary: 'Read the element at a position.',
      flags: ['readonly'],
      run: readAt,
    },
    {
      syntax: 'LRANGE key start stop',
      summary: 'Read the elements between two positions.',
      flags: ['readonly'],
      run: readRange,
    },
    {
      syntax: 'LPOS key element [RANK rank] [COUNT num-matches] [MAXLEN len]',
      summary: 'Find the positions of an element.',
      flags: ['readonly'],
      run: findPositions,
    },
    {
      syntax: 'LSET key index element',
      summary: 'Replace the element at a position.',
      flags: ['write', 'denyoom'],
      run: setAt,
    },
    {
      syntax: 'LINSERT key <BEFORE | AFTER> pivot element',
      summary: 'Add an element beside the first one equal to a pivot.',
      flags: ['write', 'denyoom'],
      run: insert,
    },
    {
      syntax: 'LREM key count element',
      summary: 'Remove elements equal to one: so many from the head, from the tail if negative, or all if 0.',
      flags: ['write'],
      run: ({ db, args, reply }) => {
        const count = args.integerBetween(2, -INT64_MAX, INT64_MAX)
        const list = db.write(args.at(1), ListValue)
        reply.integer(
          list?.removeMatches(args.at(3), count < 0 ? 'tail' : 'head', Math.abs(count) || Infinity) ?? 0,
        )
      },
    },
    {
      syntax: 'LTRIM key start stop',
      summary: 'Keep only the elements between two positions.',
      flags: ['write'],
      run: trim,
    },
    ...popCommands,
  ],
}

function push(end: End, open: 'write' | 'writeOrCreate'): Handler {
  const event = PUSH_EVENTS[end]
  const creates = open === 'writeOrCreate'
  return ({ db, args, reply }) => {
    const key = args.at(1)
    const list = creates ? db.writeOrCreate(key, ListValue, event) : db.write(key, ListValue, event)
    list?.push(end, args.slice(2))
    reply.integer(list?.length ?? 0)
  }
}

function fromHead(index: number, list: ListValue): number {
  return index < 0 ? list.length + index : index
}

function readAt({ db, args, reply }: CommandContext): void {
  const list = db.read(args.at(1), ListValue)
  const index = list ? fromHead(args.integer(2), list) : -1
  if (list && index >= 0 && index < list.length) list.range(index, 1, (element) => reply.bulk(element))
  else reply.null()
}

function readRange({ db, args, reply }: CommandContext): void {
  const [start, stop] = [args.integer(2), args.integer(3)]
  const list = db.read(args.at(1), ListValue)
  const { index, count } = clampRange(start, stop, list?.length ?? 0)
  reply.array(count)
  list?.range(index, count, (element) => reply.bulk(element))
}

function findPositions({ db, args, reply }: CommandContext): void {
  let rank = 1
  let count: number | undefined
  let maxLength = Infinity
  for (let i = 3; args.has(i); i += 2) {
    const option = args.has(i + 1) ? args.keyword(i) : ''
    if (option === 'RANK') rank = args.integerBetween(i + 1, -INT64_MAX, INT64_MAX)
    else if (option === 'COUNT')
      count = args.count(i + 1, new CommandError("ERR COUNT can't be negative")) || Infinity
    else if (option === 'MAXLEN')
      maxLength = args.count(i + 1, new CommandError("ERR MAXLEN can't be negative")) || Infinity
    else throw syntaxError
    if (rank === 0) throw rankIsZero
  }
  const found: number[] = []
  let toSkip = Math.abs(rank) - 1
  const collect = (index: number): boolean => toSkip-- > 0 || found.push(index) < (count ?? 1)
  db.read(args.at(1), ListValue)?.search(args.at(2), rank < 0 ? 'tail' : 'head', maxLength, collect)
  reply.tree(count === undefined ? (found[0] ?? null) : found)
}

function setAt({ db, args, reply }: CommandContext): void {
  const list = db.write(args.at(1), ListValue)
  if (!list) throw noSuchKey
  if (!list.setAt(fromHead(args.integer(2), list), args.at(3)))
    throw new CommandError('ERR index out of range')
  reply.ok()
}

function insert({ db, args, reply }: CommandContext): void {
  const where = args.keyword(2)
  if (where !== 'BEFORE' && where !== 'AFTER') throw syntaxError
  const list = db.write(args.at(1), ListValue)
  if (!list) return reply.integer(0)
  reply.integer(
    list.insertBeside(args.at(3), where === 'BEFORE' ? 'head' : 'tail', args.at(4)) ? list.length : -1,
  )
}

function trim({ db, args, reply }: CommandContext): void {
  const [start, stop] = [args.integer(2), args.integer(3)]
  const list = db.write(args.at(1), ListValue)
  const { index, count } = clampRange(start, stop, list?.length ?? 0)
  list?.trim(index, count)
  reply.ok()
}
