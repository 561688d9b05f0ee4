import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { Args } from '../args'
import { wrongArity } from '../errors'
import { Command, type CommandDefinition, type ContainerDefinition, type Family } from './command'
import { unsupportedFeatureOf } from './unsupported'

const LONGEST_NAME = 32
const PLACE_BITS = 11
const PLACES = 2 ** PLACE_BITS
const LONGEST_QUOTE = 128

/** Every command that the store knows. Dispatch, COMMAND and the docs all read it. */
export class CommandTable {
  readonly all: readonly Command[]
  /** By a hash of the name, each in the next free place, so that dispatch makes no string. */
  private readonly places: (Command | undefined)[] = Array.from({ length: PLACES })

  constructor(families: readonly Family[]) {
    this.all = families.flatMap(({ group, commands }) =>
      commands.map((entry) => ('subcommands' in entry ? container(entry, group) : new Command(entry, group))),
    )
    for (const command of this.all) {
      const place = this.placeOf(Bytes.of(command.name))
      if (this.places[place]) throw new Error(`${command.name} is defined twice`)
      this.places[place] = command
    }
  }

  get withSubcommands(): Command[] {
    return this.all.flatMap((command) => [command, ...command.subcommands.values()])
  }

  /** In any letter case. */
  find(name: Bytes): Command | undefined {
    return name.length > LONGEST_NAME ? undefined : this.places[this.placeOf(name)]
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

  /** Where the command of this name is, or would go. */
  private placeOf(name: Bytes): number {
    let place = hashName(name)
    for (let command; (command = this.places[place]) && !spells(name, command.name);)
      place = (place + 1) % PLACES
    return place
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

function spells({ buffer, start, end }: Bytes, name: string): boolean {
  if (name.length !== end - start) return false
  for (let at = start; at < end; at++)
    if (lowerCase(buffer[at]!) !== name.charCodeAt(at - start)) return false
  return true
}

function hashName({ buffer, start, end }: Bytes): number {
  let hash = 0
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (buffer[at]! | 0x20), 0x9e3779b1)
  return hash >>> (32 - PLACE_BITS)
}
