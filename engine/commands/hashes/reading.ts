import type { Bytes } from '../../base/bytes'
import { HashValue, type FieldEntry } from '../../values/hash'
import type { CommandContext } from '../context'
import { forEachPick, parsePickCount, pickTotal, type Pickable } from '../random-picks'
import { parseCursor, parseScanOptions, replyScanPage } from '../scanning'
import type { CommandDefinition, Handler } from '../table/command'

const FAST = ['readonly', 'fast'] as const

export const readCommands: CommandDefinition[] = [
  {
    syntax: 'HGET key field',
    summary: 'Read one field of a hash.',
    flags: FAST,
    run: ({ db, args, reply }) => reply.bulkOrNull(db.read(args.at(1), HashValue)?.get(args.at(2))),
  },
  {
    syntax: 'HMGET key field [field ...]',
    summary: 'Read several fields of a hash.',
    flags: FAST,
    run: ({ db, args, reply }) => {
      const hash = db.read(args.at(1), HashValue)
      reply.array(args.length - 2)
      for (const field of args.slice(2)) reply.bulkOrNull(hash?.get(field))
    },
  },
  {
    syntax: 'HEXISTS key field',
    summary: 'Tell whether a hash has a field.',
    flags: FAST,
    run: ({ db, args, reply }) => reply.flag(db.read(args.at(1), HashValue)?.has(args.at(2)) ?? false),
  },
  {
    syntax: 'HSTRLEN key field',
    summary: "Count the bytes of a field's value.",
    flags: FAST,
    run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), HashValue)?.get(args.at(2))?.length ?? 0),
  },
  {
    syntax: 'HLEN key',
    summary: 'Count the fields of a hash.',
    flags: FAST,
    run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), HashValue)?.length ?? 0),
  },
  {
    syntax: 'HGETALL key',
    summary: 'Read all fields of a hash, with their values.',
    flags: ['readonly'],
    run: ({ db, args, reply }) => {
      const hash = db.read(args.at(1), HashValue)
      reply.map(hash?.length ?? 0)
      hash?.forEach((field, value) => {
        reply.bulk(field)
        reply.bulk(value)
      })
    },
  },
  {
    syntax: 'HKEYS key',
    summary: 'List the fields of a hash.',
    flags: ['readonly'],
    run: listAll((field) => field),
  },
  {
    syntax: 'HVALS key',
    summary: 'List the values of a hash.',
    flags: ['readonly'],
    run: listAll((_, value) => value),
  },
  {
    syntax: 'HSCAN key cursor [MATCH pattern] [COUNT count] [NOVALUES]',
    summary: 'Walk through the fields of a hash, a few at a time.',
    flags: ['readonly'],
    run: scan,
  },
  {
    syntax: 'HRANDFIELD key [count [WITHVALUES]]',
    summary: 'Pick fields of a hash at random; a negative count allows repeats.',
    flags: ['readonly'],
    run: randomFields,
  },
]

function listAll(choose: (field: Bytes, value: Bytes) => Bytes): Handler {
  return ({ db, args, reply }) => {
    const hash = db.read(args.at(1), HashValue)
    reply.array(hash?.length ?? 0)
    hash?.forEach((field, value) => reply.bulk(choose(field, value)))
  }
}

function scan({ db, args, reply }: CommandContext): void {
  const cursor = parseCursor(args, 2)
  const hash = db.read(args.at(1), HashValue)
  if (!hash) return replyScanPage(reply, 0, [])
  const options = parseScanOptions(args, 3, 'NOVALUES')
  const items: Bytes[] = []
  const next = hash.scan(cursor, options.count, (field, value) => {
    if (!options.matches(field)) return
    items.push(field)
    if (!options.noValues) items.push(value)
  })
  replyScanPage(reply, next, items)
}

function randomFields({ db, args, reply, random }: CommandContext): void {
  if (!args.has(2)) return reply.bulkOrNull(db.read(args.at(1), HashValue)?.random()[0])
  const { count, paired } = parsePickCount(args, 'WITHVALUES')
  const hash = db.read(args.at(1), HashValue)
  if (!hash) return reply.array(0)
  reply[paired ? 'pairs' : 'array'](pickTotal(count, hash.length))
  forEachPick(random, pickable(hash), count, ([field, value]) => {
    if (paired) reply.pair()
    reply.bulk(field)
    if (paired) reply.bulk(value)
  })
}

function pickable(hash: HashValue): Pickable<FieldEntry> {
  return {
    length: hash.length,
    all() {
      const entries: FieldEntry[] = []
      hash.forEach((field, value) => entries.push([field, value]))
      return entries
    },
    one: () => hash.random(),
    identity: ([field]) => field.toString(),
  }
}
