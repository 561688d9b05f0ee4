import { t } from '../../../language'
import { SourceError, type Command } from '../source'
import type { CommandTable } from './command-table'
import { CommandLacking } from './errors'
import { keywordAt, nameOf } from './words'

/** These only look, or change nothing but their own connection. */
const harmless = new Set([
  ...'ASKING AUTH DISCARD ECHO EXEC HELLO INFO LASTSAVE MONITOR MULTI PING QUIT RESET ROLE SELECT TIME'.split(
    ' ',
  ),
  ...'COMMAND UNWATCH WATCH SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE'.split(' '),
  ...Object.entries({
    ACL: 'CAT DRYRUN USERS WHOAMI',
    CLIENT: 'GETNAME GETREDIR ID INFO LIST NO-TOUCH SETNAME TRACKINGINFO',
    CLUSTER: 'COUNTKEYSINSLOT GETKEYSINSLOT INFO KEYSLOT LINKS MYID MYSHARDID NODES REPLICAS SHARDS SLOTS',
    COMMAND: 'COUNT DOCS GETKEYS GETKEYSANDFLAGS INFO LIST',
    COMMANDLOG: 'GET LEN',
    CONFIG: 'GET',
    FUNCTION: 'DUMP LIST STATS',
    LATENCY: 'DOCTOR GRAPH HISTOGRAM HISTORY LATEST',
    MEMORY: 'DOCTOR MALLOC-STATS STATS USAGE',
    MODULE: 'LIST',
    OBJECT: 'ENCODING FREQ IDLETIME REFCOUNT',
    PUBSUB: 'CHANNELS NUMPAT NUMSUB SHARDCHANNELS SHARDNUMSUB',
    SCRIPT: 'EXISTS',
    SENTINEL: 'GET-MASTER-ADDR-BY-NAME MASTERS SENTINELS',
    SLOWLOG: 'GET LEN',
    XINFO: 'CONSUMERS GROUPS STREAM',
  }).flatMap(([name, words]) => `${words} HELP`.split(' ').map((word) => `${name} ${word}`)),
])

/**
 * Flagged `readonly` by some version, yet not without effect. PFCOUNT rewrites its key, TOUCH is for its effect,
 * SYNC starts a save, MEMORY has PURGE, and the search module flags some of its settings so.
 */
const wronglyFlagged =
  /^(PFCOUNT|PFDEBUG|TOUCH|P?SYNC|POST|HOST:|MEMORY .*|EVAL|EVALSHA|FCALL|_?FT\.(CONFIG|DEBUG|ALIAS.*|DICT(ADD|DEL)))$/

/** They would change a connection that others share. */
const ofConnection =
  /^(AUTH|HELLO|RESET|QUIT|MULTI|EXEC|DISCARD|(UN)?WATCH|MONITOR|[PS]?(UN)?SUBSCRIBE|CLIENT REPLY)$/

/** The lock of one source. Every connection asks it about every command, just before sending. */
export class Guard {
  isReadOnly = true

  constructor(private readonly table: CommandTable) {}

  /** Such a command is allowed while read-only, and may be sent twice. */
  onlyReads(command: Command): boolean {
    const name = nameOf(command)
    if (harmless.has(name)) return true
    const has = (flag: string): boolean => this.table.hasFlag(name, flag)
    return has('readonly') && !has('write') && !has('admin') && !wronglyFlagged.test(name)
  }

  admit(command: Command): void {
    if (!this.isReadOnly || this.onlyReads(command)) return
    const name = nameOf(command)
    if (this.table.isMissing(name)) throw new CommandLacking(this.table.lacks(name)!)
    const message =
      /^(EVAL|EVALSHA|FCALL)$/.test(name) && !this.table.lacks(`${name}_RO`)
        ? t('This connection is read-only. Use {command}_RO, or unlock it.', { command: name })
        : t('This connection is read-only, so {command} was not sent. Unlock it to make changes.', {
            command: name,
          })
    throw new SourceError(`READONLY ${message}`)
  }

  /** What Keyglass never sends of its own accord, locked or not. */
  admitOutsideConsole(command: Command): void {
    const name = nameOf(command)
    const changesSettings = keywordAt(command, 0) === 'CONFIG' && name !== 'CONFIG GET'
    if (name === 'KEYS' || changesSettings || ofConnection.test(name))
      throw new SourceError(
        `ERR ${t('Keyglass sends {command} to a server only when you type it in the console.', { command: name })}`,
      )
    this.admit(command)
  }
}
