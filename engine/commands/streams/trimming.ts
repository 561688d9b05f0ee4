import { CommandError } from '../../base/command-error'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import type { StreamId } from '../../structures/stream/id'
import type { Trim } from '../../structures/stream/log'
import { StreamValue, type ReferencePolicy } from '../../values/stream'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { isSymbol, parseId } from './ids'
import { streamAt } from './logging'

const negativeLength = new CommandError('ERR The MAXLEN argument must be >= 0.')
const negativeLimit = new CommandError('ERR The LIMIT argument must be >= 0.')
const twoThresholds = misuse('MAXLEN and MINID options at the same time are not compatible')
const limitWithoutThreshold = misuse('LIMIT cannot be used without specifying a trimming strategy')
const limitWhenExact = misuse('LIMIT cannot be used without the special ~ option')
const noThreshold = misuse('XTRIM must be called with a trimming strategy')

export function misuse(cause: string): CommandError {
  return new CommandError(`ERR syntax error, ${cause}`)
}

export function isPolicy(keyword: string): keyword is ReferencePolicy {
  return keyword === 'KEEPREF' || keyword === 'DELREF' || keyword === 'ACKED'
}

/** The options that XADD and XTRIM share. */
export class TrimOptions {
  private threshold: number | StreamId | undefined = undefined
  private approximate = false
  private limit: number | undefined = undefined
  private policy: ReferencePolicy | undefined = undefined

  constructor(private readonly context: CommandContext) {}

  /** Reads the option at `at`, and returns how many arguments that took: 0 if it is not one of these. */
  read(at: number): number {
    const { args } = this.context
    const keyword = args.keyword(at)
    if (isPolicy(keyword) && !this.policy) {
      this.policy = keyword
      return 1
    }
    if (!args.has(at + 1)) return 0
    if (keyword === 'LIMIT') {
      this.limit = args.integer(at + 1)
      if (this.limit < 0) throw negativeLimit
      return 2
    }
    if (keyword !== 'MAXLEN' && keyword !== 'MINID') return 0
    if (this.threshold !== undefined) throw twoThresholds
    this.approximate = args.has(at + 2) && isSymbol(args.at(at + 1), '~')
    const signs = this.approximate || (args.has(at + 2) && isSymbol(args.at(at + 1), '=')) ? 1 : 0
    this.threshold = keyword === 'MINID' ? parseId(args.at(at + 1 + signs)) : args.integer(at + 1 + signs)
    if (typeof this.threshold === 'number' && this.threshold < 0) throw negativeLength
    return 2 + signs
  }

  /** Checks the options together. Undefined if they ask for no trimming. */
  finish(required: boolean): Trim | undefined {
    const { threshold, approximate, limit } = this
    if (threshold === undefined && limit) throw limitWithoutThreshold
    if (threshold === undefined && required) throw noThreshold
    if (limit !== undefined && !approximate) throw limitWhenExact
    if (threshold === undefined) return undefined
    return { threshold, approximate, limit: (limit ?? this.defaultLimit) || Infinity }
  }

  /** Returns how many entries went. */
  apply(trim: Trim): number {
    const { db, args } = this.context
    return db.write(args.at(1), StreamValue, 'xtrim')?.trim(trim, this.policy ?? 'KEEPREF') ?? 0
  }

  /** An exact trim with the outcome that these options have just had, however the entries lie in nodes. */
  logged(): LoggedCommand {
    const key = this.context.args.at(1)
    return ['XTRIM', key, 'MAXLEN', streamAt(this.context, key).length, ...(this.policy ? [this.policy] : [])]
  }

  /** About a hundred nodes, so that one approximate trim never takes long. */
  private get defaultLimit(): number {
    if (!this.approximate) return Infinity
    return Math.min(100 * (this.context.limits['stream-node-max-entries'] || 100), 1_000_000)
  }
}

function readXtrim(context: CommandContext): TrimOptions {
  const options = new TrimOptions(context)
  for (let at = 2; context.args.has(at);) {
    const taken = options.read(at)
    if (taken === 0) throw syntaxError
    at += taken
  }
  return options
}

export function xtrim(context: CommandContext): void {
  const options = readXtrim(context)
  context.reply.integer(options.apply(options.finish(true)!))
}

export function logXtrim(context: CommandContext): LoggedCommand[] {
  return [readXtrim(context).logged()]
}
