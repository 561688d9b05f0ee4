import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { matchesGlob } from '../../base/glob'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { COMMAND_FLAGS, type Command, type ContainerDefinition } from '../table/command'
import type { CommandTable } from '../table/command-table'
import { keyPositions } from '../table/key-specs'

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
export function commandNamed(table: CommandTable, name: Bytes): Command | undefined {
  const words = name.excerpt(128).split('|')
  const command = table.lookUp(new Args(words.map((word) => Bytes.of(word))))
  return command?.name === words.join('|').toLowerCase() ? command : undefined
}

function describeCommands({ args, server: { commands }, reply }: CommandContext): void {
  const asked = args.has(2) ? args.slice(2).map((name) => commandNamed(commands, name)) : commands.all
  reply.array(asked.length)
  for (const command of asked) {
    if (command) describe(reply, command)
    else reply.null()
  }
}

function describe(reply: ReplyWriter, command: Command): void {
  const statuses = (words: string[]): void => {
    reply.set(words.length)
    for (const word of words) reply.status(word)
  }
  const ranges = command.keys.filter((spec) => spec.kind === 'range')
  const movable = ranges.length < command.keys.length ? ['movablekeys'] : []
  reply.array(10)
  reply.text(command.name)
  reply.integer(command.arity)
  statuses([...COMMAND_FLAGS.filter((flag) => command.is[flag]), ...movable])
  for (const number of [ranges[0]?.first, ranges.at(-1)?.last, ranges[0]?.step]) reply.integer(number ?? 0)
  statuses(categoriesOf(command).map((category) => `@${category}`))
  // Cluster tips and key specifications: a standalone store has no use for either.
  reply.set(0)
  reply.set(0)
  reply.array(command.subcommands.size)
  for (const subcommand of command.subcommands.values()) describe(reply, subcommand)
}

const GROUP_CATEGORIES: Partial<Record<string, string>> = {
  generic: 'keyspace',
  'sorted-set': 'sortedset',
  transactions: 'transaction',
  server: '',
}

function categoriesOf({ group, is }: Command): string[] {
  const categories = {
    write: is.write,
    read: is.readonly,
    [GROUP_CATEGORIES[group] ?? group]: true,
    admin: is.admin,
    [is.fast ? 'fast' : 'slow']: true,
    blocking: is.blocking,
    dangerous: is.admin,
  }
  return Object.keys(categories).filter((category) => category !== '' && categories[category])
}

function listCommands({ args, server, reply }: CommandContext): void {
  const filters: Partial<Record<string, (command: Command) => boolean>> = {
    MODULE: () => false,
    ACLCAT: (command) => categoriesOf(command).includes(args.keyword(4).toLowerCase()),
    PATTERN: (command) => matchesGlob(Bytes.of(args.quote(4).toLowerCase()), Bytes.of(command.name)),
  }
  const filter = args.length === 5 && args.keyword(2) === 'FILTERBY' ? filters[args.keyword(3)] : undefined
  if (args.has(2) && !filter) throw syntaxError
  const commands = server.commands.all.flatMap((command) => [command, ...command.subcommands.values()])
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
