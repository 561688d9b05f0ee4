import { CommandError } from '../../base/command-error'
import type { Database } from '../../keyspace/database'
import type { CommandContext } from '../context'
import { noSuchDatabase, syntaxError } from '../errors'
import type { CommandDefinition, Handler } from '../table/command'

export const databaseCommands: CommandDefinition[] = [
  {
    syntax: 'DBSIZE',
    summary: 'Count the keys of the current database.',
    flags: ['readonly', 'fast'],
    run: ({ db, reply }) => reply.integer(db.size),
  },
  {
    syntax: 'FLUSHDB [ASYNC | SYNC]',
    summary: 'Delete every key of the current database.',
    flags: ['write'],
    run: flush(({ db }) => db),
  },
  {
    syntax: 'FLUSHALL [ASYNC | SYNC]',
    summary: 'Delete every key of every database.',
    flags: ['write'],
    run: flush(({ keyspace }) => keyspace),
  },
  {
    syntax: 'SWAPDB index1 index2',
    summary: 'Exchange the contents of two databases.',
    flags: ['write', 'fast'],
    run: (context) => {
      const first = context.args.int32(1, new CommandError('ERR invalid first DB index'))
      const second = context.args.int32(2, new CommandError('ERR invalid second DB index'))
      context.keyspace.swap(databaseAt(context, first), databaseAt(context, second))
      context.reply.ok()
    },
  },
]

export function databaseAt({ keyspace }: CommandContext, index: number): Database {
  const db = keyspace.databases[index]
  if (!db) throw noSuchDatabase
  return db
}

function flush(target: (context: CommandContext) => { flush(): void }): Handler {
  return (context) => {
    const { args, reply } = context
    if (args.length > 2 || (args.has(1) && !['ASYNC', 'SYNC'].includes(args.keyword(1)))) throw syntaxError
    target(context).flush()
    reply.ok()
  }
}
