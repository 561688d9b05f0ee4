import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { Args } from '../args'
import { wrongArity } from '../errors'
import { Command, type CommandDefinition, type ContainerDefinition, type Family } from './command'
import { unsupportedFeatureOf } from './unsupported'

const LONGEST_NAME = 32
const LONGEST_QUOTE = 128

/** Every command that the store knows. Dispatch, COMMAND and the docs all read it. */
export class CommandTable {
  readonly all: readonly Command[]
  /** By a hash of the name, so that dispatch makes no string. */
  private readonly byHash = new Map<number, Command>()

  constructor(families: readonly Family[]) {
    this.all = families.flatMap(({ group, commands }) =>
      commands.map((entry) => ('subcommands' in entry ? container(entry, group) : new Command(entry, group))),
    )
    for (const command of this.all) {
      const name = Buffer.from(command.name)
      const hash = hashName(name, 0, name.length)
      if (this.byHash.has(hash)) throw new Error(`${command.name} is defined twice, or its hash is taken`)
      this.byHash.set(hash, command)
    }
  }

  get withSubcommands(): Command[] {
    return this.all.flatMap((command) => [command, ...command.subcommands.values()])
  }

  /** In any letter case. */
  find({ buffer, start, end }: Bytes): Command | undefined {
    if (end - start > LONGEST_NAME) return undefined
    const command = this.byHash.get(hashName(buffer, start, end))
    if (command?.name.length !== end - start) return undefined
    for (let at = start; at < end; at++) {
      if (lowerCase(buffer[at]!) !== command.name.charCodeAt(at - start)) return undefined
    }
    return command
  }

  /** The command or subcommand that `args` call; its arity is not checked. */
  lookUp(args: Args): Command | undefined {
    const command = this.find(args.at(0))
    if (!command || command.subcommands.size === 0 || !args.has(1)) return command
    return command.subcommands.get(args.keyword(1))
  }

  /** The error for `args` that `lookUp` does not know. */
  unknown(args: Args): CommandError {
    const container = this.find(args.at(0))
    const name = container ? `${container.name}|${args.keyword(1)}` : args.keyword(0)
    const feature = unsupportedFeatureOf(name)
    if (feature) {
      const unknown = `${container ? 'subcommand' : 'command'} '${args.quote(container ? 1 : 0)}'`
      return new CommandError(`ERR unknown ${unknown}: Keyglass does not support ${feature}`)
    }
    if (container) {
      return new CommandError(
        `ERR unknown subcommand '${args.quote(1, LONGEST_QUOTE)}'. Try ${args.keyword(0)} HELP.`,
      )
    }
    let quoted = ''
    for (let i = 1; args.has(i) && quoted.length < LONGEST_QUOTE; i++) {
      quoted += `'${args.quote(i, LONGEST_QUOTE - quoted.length)}' `
    }
    const rest = quoted && `, with args beginning with: ${quoted}`
    return new CommandError(`ERR unknown command '${args.quote(0, LONGEST_QUOTE)}'${rest}`)
  }
}

function container({ name, summary, subcommands, alone }: ContainerDefinition, group: string): Command {
  const refuse = (): never => {
    throw wrongArity(name.toLowerCase())
  }
  const definition = { syntax: name, summary, flags: [], run: refuse, arity: alone ? -1 : -2, ...alone }
  const parent = new Command(definition, group)
  const help: CommandDefinition = {
    syntax: `${name} HELP`,
    summary: `List the subcommands of ${name}.`,
    flags: ['loading', 'stale'],
    run: ({ reply }) => {
      const entries = [...parent.subcommands.values()]
      const lines = entries.flatMap((entry) => [entry.syntax.slice(name.length + 1), `    ${entry.summary}`])
      reply.array(lines.length + 1)
      for (const line of [`${name} <subcommand> [<arg> ...], one of:`, ...lines]) reply.status(line)
    },
  }
  for (const entry of [...subcommands, help]) {
    parent.subcommands.set(entry.syntax.split(' ')[1]!, new Command(entry, group, parent))
  }
  return parent
}

function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte
}

function hashName(buffer: Buffer, start: number, end: number): number {
  let hash = 0
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ lowerCase(buffer[at]!), 0x01000193)
  return hash >>> 2
}
