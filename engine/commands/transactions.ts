import { CommandError } from '../base/command-error'
import type { Family } from './table/command'

export const transactions: Family = {
  group: 'transactions',
  commands: [
    {
      syntax: 'MULTI',
      summary: 'Queue the commands that follow, to run together at EXEC.',
      flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'],
      run: ({ client: { transaction }, reply }) => {
        if (transaction.isOpen) throw new CommandError('ERR MULTI calls can not be nested')
        transaction.begin()
        reply.ok()
      },
    },
    {
      syntax: 'EXEC',
      summary: 'Run the queued commands in one step, unless a watched key has changed.',
      flags: ['noscript', 'loading', 'stale', 'skip_slowlog'],
      run: ({ client: { transaction } }) => {
        if (!transaction.isOpen) throw new CommandError('ERR EXEC without MULTI')
        transaction.execute()
      },
    },
    {
      syntax: 'DISCARD',
      summary: 'Drop the queued commands.',
      flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'],
      run: ({ client: { transaction }, reply }) => {
        if (!transaction.isOpen) throw new CommandError('ERR DISCARD without MULTI')
        transaction.discard()
        reply.ok()
      },
    },
    {
      syntax: 'WATCH key [key ...]',
      summary: 'Make the next EXEC do nothing if any of these keys changes first.',
      flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'],
      run: ({ client: { transaction }, db, args, reply }) => {
        if (transaction.isOpen) throw new CommandError('ERR WATCH inside MULTI is not allowed')
        for (const key of args.slice(1)) transaction.watch(db, key)
        reply.ok()
      },
    },
    {
      syntax: 'UNWATCH',
      summary: 'Stop watching all keys.',
      flags: ['noscript', 'loading', 'stale', 'fast', 'allow_busy'],
      run: ({ client, reply }) => {
        client.transaction.unwatch()
        reply.ok()
      },
    },
  ],
}
