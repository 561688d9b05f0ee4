import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { Log } from '../services'
import type { CommandDefinition } from '../table/command'
import { parseDeadline } from '../timeouts'
import { block, replyWhenDone } from '../waiting'

const FLAGS = ['admin', 'noscript', 'no_async_loading'] as const

const noFolder = new CommandError('ERR This store is in memory only, and has no data folder to save in')
const noLog = new CommandError('ERR WAITAOF cannot be used when numlocal is set but appendonly is disabled.')
const alreadySaving = new CommandError('ERR Background save already in progress')
const alreadyRewriting = new CommandError('ERR Background append only file rewriting already in progress')
const CANNOT_WAIT = 'ERR SAVE did not wait for the file, which is being written in the background'

export const savingCommands: CommandDefinition[] = [
  {
    syntax: 'SAVE',
    summary: 'Write the store to dump.rdb in the data folder, and wait for it. Other clients go on.',
    flags: [...FLAGS, 'no_multi'],
    run: save,
  },
  {
    syntax: 'BGSAVE [SCHEDULE]',
    summary: 'Start writing the store, as it is now, to dump.rdb in the data folder.',
    flags: FLAGS,
    run: (context) => {
      const { args, reply } = context
      if (args.length > 2 || (args.has(1) && args.keyword(1) !== 'SCHEDULE')) throw syntaxError
      // INFO tells of a failure.
      startSaving(context).catch(() => undefined)
      reply.status(`Background saving ${startedOrScheduled(context)}`)
    },
  },
  {
    syntax: 'BGREWRITEAOF',
    summary: 'Start compacting the append log.',
    flags: FLAGS,
    run: (context) => {
      const log = logOf(context)
      if (log.isRewriting) throw alreadyRewriting
      log.startRewrite()
      context.reply.status(`Background append only file rewriting ${startedOrScheduled(context)}`)
    },
  },
  {
    syntax: 'LASTSAVE',
    summary: 'Say when dump.rdb was last written, or else when the store started, in Unix seconds.',
    flags: ['loading', 'stale', 'fast'],
    run: ({ server, reply }) => reply.integer(server.saving.lastSaveTime),
  },
  {
    syntax: 'WAITAOF numlocal numreplicas timeout',
    summary: 'Wait until every write so far is synced to the disk. There are no replicas, so those count 0.',
    flags: ['blocking'],
    run: waitForLog,
  },
]

function logOf({ server }: CommandContext): Log {
  if (!server.log) throw noFolder
  return server.log
}

function startedOrScheduled(context: CommandContext): string {
  return logOf(context).isInTransaction ? 'scheduled' : 'started'
}

function startSaving({ server }: CommandContext): Promise<void> {
  if (!server.log) throw noFolder
  if (server.saving.isRunning) throw alreadySaving
  return server.saving.save()
}

function save(context: CommandContext): void {
  replyWhenDone(context, startSaving(context), () => context.reply.ok(), CANNOT_WAIT)
}

function waitForLog(context: CommandContext): void {
  const { args, reply, server } = context
  const [wantsLocal, replicas] = [args.integerBetween(1, 0, 1) === 1, args.count(2)]
  const deadline = parseDeadline(context, 3, 'ms')
  const { log } = server
  if (wantsLocal && !log) throw noLog
  let isSynced = log?.isSynced ?? false
  const replyCounts = (): void => reply.tree([isSynced ? 1 : 0, 0])
  if (replicas === 0 && (isSynced || !wantsLocal)) return replyCounts()
  const { wake } = block(context, deadline, replyCounts)
  log?.sync().then(() => {
    isSynced = true
    if (replicas === 0) wake()
  }, wake)
}
