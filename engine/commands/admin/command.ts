import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { matchesGlob } from '../../base/glob'
import { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { categoriesOf } from '../table/categories'
import type { Command, ContainerDefinition } from '../table/command'
import type { CommandTable } from '../table/command-table'
import { keyPositions } from '../table/key-specs'
import { docsOf } from './command-docs'
import { infoOf } from './command-info'

const FLAGS = ['loading', 'stale'] as const

export const commandCommand: ContainerDefinition = {
  name: 'COMMAND',
  summary: 'Describe the commands that the store knows.',
  alone: { flags: FLAGS, run: describeCommands },
  subcommands: [
    {
      syntax: 'COMMAND COUNT',
      summary: 'Count the commands.',
      flags: FLAGS,
      run: ({ server, reply }) => reply.integer(server.commands.all.length),
    },
    {
      syntax: 'COMMAND INFO [command-name [command-name ...]]',
      summary: 'Give the arity, flags and key positions of commands.',
      flags: FLAGS,
      run: describeCommands,
    },
    {
      syntax: 'COMMAND DOCS [command-name [command-name ...]]',
      summary: 'Give the summary and arguments of commands.',
      flags: FLAGS,
      run: documentCommands,
    },
    {
      syntax: 'COMMAND LIST [FILTERBY <MODULE module-name | ACLCAT category | PATTERN pattern>]',
      summary: 'Name the commands and subcommands.',
      flags: FLAGS,
      run: listCommands,
    },
    {
      syntax: 'COMMAND GETKEYS command [arg [arg ...]]',
      summary: 'Pick out the keys from a whole command.',
      flags: FLAGS,
      run: getKeys,
    },
  ],
}

/** Takes `config|get` too. */
function commandNamed(table: CommandTable, name: Bytes): Command | undefined {
  const words = name.excerpt(128).split('|')
  const command = table.lookUp(new Args(words.map((word) => Bytes.of(word))))
  return command?.name === words.join('|').toLowerCase() ? command : undefined
}

function describeCommands({ args, server: { commands }, reply }: CommandContext): void {
  const asked = args.has(2) ? args.slice(2).map((name) => commandNamed(commands, name)) : commands.all
  reply.tree(asked.map((command) => (command ? infoOf(command) : null)))
}

function documentCommands({ args, server: { commands }, reply }: CommandContext): void {
  const asked = args.has(2)
    ? args.slice(2).flatMap((name) => commandNamed(commands, name) ?? [])
    : commands.all
  reply.tree(Object.fromEntries(asked.map((command) => [command.name, docsOf(command)])))
}

function listCommands({ args, server, reply }: CommandContext): void {
  const filters: Partial<Record<string, (command: Command) => boolean>> = {
    MODULE: () => false,
    ACLCAT: (command) => categoriesOf(command).some((name) => name === args.keyword(4).toLowerCase()),
    PATTERN: (command) => matchesGlob(Bytes.of(args.quote(4).toLowerCase()), Bytes.of(command.name)),
  }
  const filter = args.length === 5 && args.keyword(2) === 'FILTERBY' ? filters[args.keyword(3)] : undefined
  if (args.has(2) && !filter) throw syntaxError
  const commands = server.commands.withSubcommands
  reply.tree((filter ? commands.filter(filter) : commands).map(({ name }) => name))
}

function getKeys({ args, server, reply }: CommandContext): void {
  const asked = new Args(args.slice(2))
  const command = server.commands.lookUp(asked)
  if (!command) throw new CommandError('ERR Invalid command specified')
  if (command.keys.length === 0) throw new CommandError('ERR The command has no key arguments')
  if (!command.accepts(asked.length))
    throw new CommandError('ERR Invalid number of arguments specified for command')
  const positions = keyPositions(command.keys, asked) ?? []
  if (positions.length === 0 && !command.is.no_mandatory_keys) {
    throw new CommandError('ERR Invalid arguments specified for command')
  }
  reply.bulks(positions.map((position) => asked.at(position)))
}
