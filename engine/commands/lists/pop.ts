import type { Bytes } from '../../base/bytes'
import type { End } from '../../structures/packed-list'
import { ListValue } from '../../values/list'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError, wrongArity } from '../errors'
import { parseMultiPop } from '../multi-pop'
import type { CommandDefinition, Handler } from '../table/command'
import { countedKeys, keyRange } from '../table/key-specs'
import { asCommand, onChangedKey } from '../table/logging'
import { parseDeadline } from '../timeouts'

export const PUSH_EVENTS = { head: 'lpush', tail: 'rpush' } as const
const POP_EVENTS = { head: 'lpop', tail: 'rpop' } as const
const ENDS = { LEFT: 'head', RIGHT: 'tail' } as const
const TWO_KEYS = [keyRange(1), keyRange(2)]

export const popCommands: CommandDefinition[] = [
  {
    syntax: 'LPOP key [count]',
    summary: 'Take elements from the head of a list.',
    flags: ['write', 'fast'],
    run: pop('head'),
  },
  {
    syntax: 'RPOP key [count]',
    summary: 'Take elements from the tail of a list.',
    flags: ['write', 'fast'],
    run: pop('tail'),
  },
  {
    syntax: 'BLPOP key [key ...] timeout',
    summary: 'Take the head of the first list that has one, waiting for it if need be.',
    flags: ['write', 'blocking'],
    keys: [keyRange(1, -2)],
    logged: onChangedKey('LPOP'),
    run: blockingPop('head'),
  },
  {
    syntax: 'BRPOP key [key ...] timeout',
    summary: 'Take the tail of the first list that has one, waiting for it if need be.',
    flags: ['write', 'blocking'],
    keys: [keyRange(1, -2)],
    logged: onChangedKey('RPOP'),
    run: blockingPop('tail'),
  },
  {
    syntax: 'LMPOP numkeys key [key ...] <LEFT | RIGHT> [COUNT count]',
    summary: 'Take elements from the first list that has any.',
    flags: ['write'],
    keys: [countedKeys(1)],
    run: (context) => {
      const { keys, end, count } = parseMultiPop(context.args, 1, ['LEFT', 'RIGHT'])
      if (!popFromFirst(context, keys, ENDS[end], count)) context.reply.nullArray()
    },
  },
  {
    syntax: 'BLMPOP timeout numkeys key [key ...] <LEFT | RIGHT> [COUNT count]',
    summary: 'Take elements from the first list that has any, waiting for them if need be.',
    flags: ['write', 'blocking'],
    keys: [countedKeys(2)],
    logged: asCommand('LMPOP', 2),
    run: (context) => {
      const { keys, end, count } = parseMultiPop(context.args, 2, ['LEFT', 'RIGHT'])
      waitToPop(context, keys, ENDS[end], 1, count)
    },
  },
  {
    syntax: 'LMOVE source destination <LEFT | RIGHT> <LEFT | RIGHT>',
    summary: 'Move an element from an end of one list to an end of another.',
    flags: ['write', 'denyoom'],
    keys: TWO_KEYS,
    run: (context) => {
      if (!move(context, parseEnd(context.args, 3), parseEnd(context.args, 4))) context.reply.null()
    },
  },
  {
    syntax: 'RPOPLPUSH source destination',
    summary: 'Move the tail of one list to the head of another.',
    flags: ['write', 'denyoom'],
    keys: TWO_KEYS,
    run: (context) => {
      if (!move(context, 'tail', 'head')) context.reply.null()
    },
  },
  {
    syntax: 'BLMOVE source destination <LEFT | RIGHT> <LEFT | RIGHT> timeout',
    summary: 'Move an element between lists, waiting for one if need be.',
    flags: ['write', 'denyoom', 'blocking'],
    keys: TWO_KEYS,
    logged: asCommand('LMOVE', 1, -1),
    run: (context) => waitToMove(context, parseEnd(context.args, 3), parseEnd(context.args, 4)),
  },
  {
    syntax: 'BRPOPLPUSH source destination timeout',
    summary: 'Move the tail of one list to the head of another, waiting for it if need be.',
    flags: ['write', 'denyoom', 'blocking'],
    keys: TWO_KEYS,
    logged: asCommand('RPOPLPUSH', 1, -1),
    run: (context) => waitToMove(context, 'tail', 'head'),
  },
]

function parseEnd(args: Args, index: number): End {
  const name = args.keyword(index)
  if (name !== 'LEFT' && name !== 'RIGHT') throw syntaxError
  return ENDS[name]
}

/** Without a count, the reply is the one element and not an array. */
function replyPopped({ reply }: CommandContext, list: ListValue, end: End, count: number | undefined): void {
  const taken = Math.min(count ?? 1, list.length)
  if (count !== undefined) reply.array(taken)
  list.pop(end, taken, (element) => reply.bulk(element))
}

function pop(end: End): Handler {
  return (context) => {
    const { db, args, reply, command } = context
    if (args.length > 3) throw wrongArity(command.name)
    const count = args.has(2) ? args.count(2) : undefined
    const list = db.write(args.at(1), ListValue)
    if (list) replyPopped(context, list, end, count)
    else if (count === undefined) reply.null()
    else reply.nullArray()
  }
}

function popFromFirst(context: CommandContext, keys: Bytes[], end: End, count?: number): boolean {
  for (const key of keys) {
    const list = context.db.write(key, ListValue, POP_EVENTS[end])
    if (!list) continue
    context.reply.array(2)
    context.reply.bulk(key)
    replyPopped(context, list, end, count)
    return true
  }
  return false
}

function waitToPop(
  context: CommandContext,
  keys: Bytes[],
  end: End,
  timeoutAt: number,
  count?: number,
): void {
  context.client.serveOrBlock({
    keys,
    type: 'list',
    deadline: parseDeadline(context, timeoutAt, 'seconds'),
    serve: () => popFromFirst(context, keys, end, count),
    giveUp: () => context.reply.nullArray(),
  })
}

function blockingPop(end: End): Handler {
  return (context) => waitToPop(context, context.args.slice(1, -1), end, context.args.length - 1)
}

function move({ db, args, reply }: CommandContext, from: End, to: End): boolean {
  if (!db.has(args.at(1))) return false
  // Opened first, because the push is announced before the pop.
  const destination = db.writeOrCreate(args.at(2), ListValue, PUSH_EVENTS[to])
  reply.bulk(db.write(args.at(1), ListValue, POP_EVENTS[from])!.moveTo(destination, from, to))
  return true
}

function waitToMove(context: CommandContext, from: End, to: End): void {
  const { client, args, reply } = context
  client.serveOrBlock({
    keys: [args.at(1)],
    type: 'list',
    deadline: parseDeadline(context, args.length - 1, 'seconds'),
    serve: () => move(context, from, to),
    giveUp: (waited) => (waited ? reply.nullArray() : reply.null()),
  })
}
