import { intern } from '../../base/intern'
import type { CommandContext } from '../context'
import { keyRange, type KeySpec } from './key-specs'
import { asSent, type Logging } from './logging'
import { arityOf, parseSyntax, type SyntaxNode } from './syntax'

/** Redis's flags, in the order that COMMAND lists them. */
export const COMMAND_FLAGS = [
  'write',
  'readonly',
  'denyoom',
  'admin',
  'pubsub',
  'noscript',
  'blocking',
  'loading',
  'stale',
  'skip_monitor',
  'skip_slowlog',
  'fast',
  'no_auth',
  'no_mandatory_keys',
  'no_async_loading',
  'no_multi',
  'allow_busy',
] as const

/** Flags that COMMAND does not list. */
const OWN_FLAGS = [
  /** Has effects without being a write, so CLIENT PAUSE WRITE holds it back. */
  'may_write',
  /** A RESP2 client may send it while subscribed. */
  'while_subscribed',
  /** Needs `enable-debug-command`. */
  'debug',
] as const
export type CommandFlag = (typeof COMMAND_FLAGS | typeof OWN_FLAGS)[number]

export type Handler = (context: CommandContext) => void

export interface CommandDefinition {
  /** Starts with the name. See `SyntaxNode` for the notation. */
  syntax: string
  summary: string
  flags: readonly CommandFlag[]
  /** Only where Redis's is not what the syntax says. */
  arity?: number
  /** By default, a first argument named `key`; all of them if it is `key [key ...]` and nothing follows. */
  keys?: readonly KeySpec[]
  /** How the append log keeps what it changed. By default, a write as it was sent, and any other by whole keys. */
  logged?: Logging
  run: Handler
}

/** A command such as CONFIG, whose first argument picks a subcommand. It gets a HELP of its own. */
export interface ContainerDefinition {
  name: string
  summary: string
  /** Each syntax starts with both names. */
  subcommands: readonly CommandDefinition[]
  /** For a container that also runs without a subcommand. */
  alone?: Pick<CommandDefinition, 'flags' | 'run'>
}

export interface Family {
  /** As COMMAND DOCS groups commands: `string`, `sorted-set`, `generic`. */
  group: string
  commands: readonly (CommandDefinition | ContainerDefinition)[]
}

/** An entry of the command table. */
export class Command {
  static count = 0

  readonly number = Command.count++
  /** In lower case; a subcommand's is like `config|get`. */
  readonly name: string
  readonly syntax: string
  readonly summary: string
  readonly parameters: readonly SyntaxNode[]
  readonly arity: number
  readonly keys: readonly KeySpec[]
  readonly is: Readonly<Record<CommandFlag, boolean>>
  readonly logged: Logging
  readonly run: Handler
  readonly subcommands = new Map<string, Command>()

  constructor(
    definition: CommandDefinition,
    readonly group: string,
    readonly parent?: Command,
  ) {
    const parts = parseSyntax(definition.syntax)
    const nameWords = parent ? 2 : 1
    this.name = intern(definition.syntax.split(' ', nameWords).join('|').toLowerCase())
    this.syntax = definition.syntax
    this.summary = definition.summary
    this.parameters = parts.slice(nameWords)
    this.arity = definition.arity ?? arityOf(parts)
    this.keys = definition.keys ?? leadingKeys(this.parameters, nameWords)
    const flags = [...COMMAND_FLAGS, ...OWN_FLAGS].map((flag) => [flag, definition.flags.includes(flag)])
    this.is = Object.fromEntries(flags) as Record<CommandFlag, boolean>
    this.logged = definition.logged ?? (this.is.write ? asSent : 'whole-keys')
    this.run = definition.run
  }

  accepts(wordCount: number): boolean {
    return this.arity < 0 ? wordCount >= -this.arity : wordCount === this.arity
  }
}

function leadingKeys([first, second]: readonly SyntaxNode[], position: number): KeySpec[] {
  if (first?.kind !== 'value' || first.name !== 'key') return []
  return [keyRange(position, first.repeats && !second ? -1 : position)]
}
