import { exists, hasFlag } from '@ioredis/commands'
import { t } from '../../../language'
import type { ServerFacts } from '../../api/server-address'
import { listOf, textOf } from '../replies'
import { SourceError, type Command } from '../source'
import { CommandLacking } from './errors'
import { nameOf } from './words'

/** For servers whose COMMAND is forbidden, or lists no subcommands, as before Redis 7. */
const newerCommands = Object.entries({
  '6.0': 'ACL,HELLO,LPOS,BITFIELD_RO,CLIENT CACHING,CLIENT GETREDIR,CLIENT TRACKING',
  '6.2':
    'COPY,GETDEL,GETEX,GEOSEARCH,GEOSEARCHSTORE,HRANDFIELD,LMOVE,RESET,SMISMEMBER,XAUTOCLAIM,ZDIFF,ZDIFFSTORE,ZINTER,ZMSCORE,ZRANDMEMBER,ZRANGESTORE,ZUNION,CLIENT INFO,CLIENT TRACKINGINFO,CLIENT UNPAUSE,XGROUP CREATECONSUMER',
  '7.0':
    'EVAL_RO,EVALSHA_RO,EXPIRETIME,PEXPIRETIME,FCALL,FCALL_RO,FUNCTION,LCS,LMPOP,SINTERCARD,SORT_RO,SPUBLISH,SSUBSCRIBE,ZINTERCARD,ZMPOP,CLIENT NO-EVICT,CLUSTER SHARDS,COMMAND DOCS,COMMAND GETKEYSANDFLAGS,COMMAND LIST,LATENCY HISTOGRAM,PUBSUB SHARDCHANNELS,PUBSUB SHARDNUMSUB',
  '7.2': 'CLIENT NO-TOUCH,CLIENT SETINFO',
  '7.4': 'HEXPIRE,HEXPIREAT,HEXPIRETIME,HPERSIST,HPEXPIRE,HPEXPIREAT,HPEXPIRETIME,HPTTL,HTTL',
  '8.0': 'HGETDEL,HGETEX,HSETEX',
})
const since = new Map(
  newerCommands.flatMap(([version, names]) => names.split(',').map((name) => [name, version] as const)),
)

/** What one server's commands are: from COMMAND, from its version, and from what it has refused. */
export class CommandTable {
  private server: Pick<ServerFacts, 'product' | 'version'> = { product: 'Redis', version: '' }
  /** Flags by name. Empty where COMMAND is forbidden. */
  private listed = new Map<string, string[]>()
  private containers = new Set<string>()
  private readonly refused = new Map<string, 'missing' | 'forbidden'>()

  /** `listing` is the reply to COMMAND. */
  describe(server: Pick<ServerFacts, 'product' | 'version'>, listing: unknown): void {
    const entries = listOf(listing).flatMap((entry) => [entry, ...listOf(listOf(entry)[9])])
    this.server = server
    this.listed = new Map(
      entries
        .map(listOf)
        .map(([name, , flags]) => [textOf(name).replace('|', ' ').toUpperCase(), listOf(flags).map(textOf)]),
    )
    this.containers = new Set([...this.listed.keys()].filter((name) => name.includes(' ')).map(firstWord))
  }

  hasFlag(name: string, flag: string): boolean {
    if (this.listed.size > 0) return this.flagsOf(name)?.includes(flag) ?? false
    const known = firstWord(name).toLowerCase()
    return !(known in Object.prototype) && exists(known) && hasFlag(known, flag)
  }

  isMissing(name: string): boolean {
    if (this.refused.get(name) === 'missing') return true
    if (this.listed.size > 0 && !this.flagsOf(name)) return true
    if (this.listed.has(name)) return false
    const needed = since.get(name) ?? since.get(firstWord(name))
    const { version } = this.server
    return Boolean(needed && version) && version.localeCompare(needed!, 'en', { numeric: true }) < 0
  }

  lacks(command: string): string | null {
    if (this.refused.get(command) === 'forbidden')
      return t('The server does not let this user run {command}.', { command })
    if (!this.isMissing(command)) return null
    const server = `${this.server.product} ${this.server.version}`.trim()
    return t('This server ({server}) has no {command} command.', { server, command })
  }

  /** Turns an error reply into what callers get, and remembers a command that is lacking. */
  learnFrom(command: Command, { message }: Error): SourceError {
    const name = nameOf(command)
    if (/^(EXECABORT .*)?NOPERM .* to run the '|^ERR \w+ command not allowed/.test(message))
      this.refused.set(name, 'forbidden')
    else if (/^ERR (unknown (sub)?command|unsupported command|syntax error, try)/i.test(message))
      this.refused.set(name, 'missing')
    else return new SourceError(message)
    return new CommandLacking(this.lacks(name)!)
  }

  /** A user's rights can be widened while connected. */
  noteSuccess(command: Command): void {
    if (this.refused.size > 0) this.refused.delete(nameOf(command))
  }

  private flagsOf(name: string): string[] | undefined {
    const container = firstWord(name)
    return this.listed.get(this.containers.has(container) ? name : container)
  }
}

function firstWord(name: string): string {
  return name.split(' ', 1)[0]!
}
