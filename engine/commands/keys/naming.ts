import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { noSuchKey, syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { keyRange } from '../table/key-specs'
import { databaseAt } from './databases'

const sameKey = new CommandError('ERR source and destination objects are the same')

export const namingCommands: CommandDefinition[] = [
  {
    syntax: 'RENAME key newkey',
    summary: 'Give a key another name, replacing any key that has it.',
    flags: ['write'],
    keys: [keyRange(1), keyRange(2)],
    run: (context) => {
      rename(context, true)
      context.reply.ok()
    },
  },
  {
    syntax: 'RENAMENX key newkey',
    summary: 'Give a key another name, unless that name is taken.',
    flags: ['write', 'fast'],
    keys: [keyRange(1), keyRange(2)],
    run: (context) => context.reply.flag(rename(context, false)),
  },
  {
    syntax: 'MOVE key db',
    summary: 'Move a key to another database, unless its name is taken there.',
    flags: ['write', 'fast'],
    run: move,
  },
  {
    syntax: 'COPY source destination [DB destination-db] [REPLACE]',
    summary: 'Copy a key, with its expiry, to another name or database.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1), keyRange(2)],
    run: copy,
  },
]

function rename({ db, args }: CommandContext, overwrite: boolean): boolean {
  const [key, newKey] = [args.at(1), args.at(2)]
  if (!db.has(key)) throw noSuchKey
  if (key.equals(newKey) || (!overwrite && db.has(newKey))) return false
  db.move(key, db, newKey, 'rename')
  return true
}

function move(context: CommandContext): void {
  const { db, args, reply } = context
  const key = args.at(1)
  const target = databaseAt(context, args.int32(2))
  if (target === db) throw sameKey
  const moves = db.has(key) && !target.has(key)
  if (moves) db.move(key, target, key, 'move')
  reply.flag(moves)
}

function copy(context: CommandContext): void {
  const { db, args, reply } = context
  const [key, newKey] = [args.at(1), args.at(2)]
  let target = db
  let replace = false
  for (let i = 3; args.has(i); i++) {
    if (args.keyword(i) === 'REPLACE') replace = true
    else if (args.keyword(i) === 'DB' && args.has(i + 1)) target = databaseAt(context, args.int32(++i))
    else throw syntaxError
  }
  if (target === db && key.equals(newKey)) throw sameKey
  const value = db.readAny(key)
  const copies = value !== undefined && (replace || !target.has(newKey))
  if (copies) db.copy(value, target, newKey)
  reply.flag(copies)
}
