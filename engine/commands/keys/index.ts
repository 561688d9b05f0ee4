import type { Bytes } from '../../base/bytes'
import { matchesGlob } from '../../base/glob'
import type { Database } from '../../keyspace/database'
import type { CommandContext } from '../context'
import { parseCursor, parseScanOptions, replyScanPage } from '../scanning'
import type { Family, Handler } from '../table/command'
import { dumpCommands } from './dump'
import { expiryCommands } from './expiry'
import { namingCommands } from './naming'
import { objectCommand } from './object'

export const keys: Family = {
  group: 'generic',
  commands: [
    {
      syntax: 'DEL key [key ...]',
      summary: 'Delete keys.',
      flags: ['write'],
      run: countKeys((db, key) => db.delete(key)),
    },
    {
      syntax: 'UNLINK key [key ...]',
      summary: 'Delete keys, as DEL does.',
      flags: ['write', 'fast'],
      run: countKeys((db, key) => db.delete(key)),
    },
    {
      syntax: 'EXISTS key [key ...]',
      summary: 'Count how many of the named keys exist.',
      flags: ['readonly', 'fast'],
      run: countKeys((db, key) => db.inspect(key) !== undefined),
    },
    {
      syntax: 'TOUCH key [key ...]',
      summary: 'Mark keys as just used, and count those that exist.',
      flags: ['readonly', 'fast'],
      run: countKeys((db, key) => db.readAny(key) !== undefined),
    },
    {
      syntax: 'TYPE key',
      summary: "Name the type of a key's value.",
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.status(db.inspect(args.at(1))?.typeName ?? 'none'),
    },
    {
      syntax: 'KEYS pattern',
      summary: 'List every key that matches a glob.',
      flags: ['readonly'],
      run: listKeys,
    },
    {
      syntax: 'SCAN cursor [MATCH pattern] [COUNT count] [TYPE type]',
      summary: 'List the keys a few at a time.',
      flags: ['readonly'],
      run: scan,
    },
    {
      syntax: 'RANDOMKEY',
      summary: 'Name a key picked at random.',
      flags: ['readonly'],
      run: ({ db, reply }) => reply.bulkOrNull(db.randomKey()),
    },
    ...namingCommands,
    ...expiryCommands,
    ...dumpCommands,
    objectCommand,
  ],
}

function countKeys(counts: (db: Database, key: Bytes) => boolean): Handler {
  return ({ db, args, reply }) => reply.integer(args.countFrom(1, (key) => counts(db, key)))
}

function listKeys({ db, args, reply }: CommandContext): void {
  const pattern = args.at(1)
  reply.counted('array', () => {
    let count = 0
    db.scan(0, Infinity, (key) => {
      if (!matchesGlob(pattern, key)) return
      reply.bulk(key)
      count++
    })
    return count
  })
}

function scan({ db, args, reply }: CommandContext): void {
  const cursor = parseCursor(args, 1)
  const options = parseScanOptions(args, 2, 'TYPE')
  const type = options.type?.toLowerCase()
  const found: Bytes[] = []
  const next = db.scan(cursor, options.count, (key, value) => {
    if ((type === undefined || value.typeName.toLowerCase() === type) && options.matches(key)) found.push(key)
  })
  replyScanPage(reply, next, found)
}
