import { createHash, randomBytes } from 'node:crypto'
import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { wrongSubcommandArguments } from '../errors'
import { CATEGORIES, categoriesOf } from '../table/categories'
import type { ContainerDefinition } from '../table/command'

const FLAGS = ['noscript', 'loading', 'stale'] as const
const MOST_PASSWORD_BITS = 4096

export const aclCommand: ContainerDefinition = {
  name: 'ACL',
  summary: 'Look at access rights. There is one user, who may do everything.',
  subcommands: [
    {
      syntax: 'ACL WHOAMI',
      summary: "Name this connection's user.",
      flags: FLAGS,
      run: ({ reply }) => reply.text('default'),
    },
    {
      syntax: 'ACL USERS',
      summary: 'Name the users.',
      flags: ['admin', ...FLAGS],
      run: ({ reply }) => reply.tree(['default']),
    },
    {
      syntax: 'ACL LIST',
      summary: "Give each user's rules in one line.",
      flags: ['admin', ...FLAGS],
      run: (context) => {
        const { flags, passwords } = defaultUser(context)
        context.reply.tree([
          ['user default', ...flags, ...passwords.map((hash) => `#${hash}`), '~* &* +@all'].join(' '),
        ])
      },
    },
    {
      syntax: 'ACL GETUSER username',
      summary: "Give one user's rules.",
      flags: ['admin', ...FLAGS],
      run: (context) => {
        const rights = { commands: '+@all', keys: '~*', channels: '&*', selectors: [] }
        context.reply.tree(
          context.args.quote(2) === 'default' ? { ...defaultUser(context), ...rights } : null,
        )
      },
    },
    {
      syntax: 'ACL CAT [category]',
      summary: 'Name the categories, or the commands in one.',
      flags: FLAGS,
      run: listCategory,
    },
    {
      syntax: 'ACL GENPASS [bits]',
      summary: 'Make up a random password, in hexadecimal.',
      flags: FLAGS,
      run: generatePassword,
    },
  ],
}

function defaultUser({ server }: CommandContext): { flags: Set<string>; passwords: string[] } {
  const password = server.settings.get('requirepass')
  return {
    flags: new Set(['on', ...(password ? [] : ['nopass']), 'sanitize-payload']),
    passwords: password ? [createHash('sha256').update(password, 'latin1').digest('hex')] : [],
  }
}

function listCategory({ args, server, reply }: CommandContext): void {
  if (args.has(3)) throw wrongSubcommandArguments(args)
  if (!args.has(2)) return reply.tree([...CATEGORIES])
  const category = CATEGORIES.find((name) => name === args.keyword(2).toLowerCase())
  if (!category) throw new CommandError(`ERR Unknown category '${args.quote(2, 128)}'`)
  const members = server.commands.withSubcommands.filter((command) =>
    categoriesOf(command).includes(category),
  )
  reply.tree(members.map(({ name }) => name))
}

function generatePassword({ args, reply }: CommandContext): void {
  if (args.has(3)) throw wrongSubcommandArguments(args)
  const bits = args.has(2) ? args.integer(2) : 256
  if (bits < 1 || bits > MOST_PASSWORD_BITS) {
    throw new CommandError(
      `ERR ACL GENPASS argument must be the number of bits for the output password, a positive number up to ${MOST_PASSWORD_BITS}`,
    )
  }
  reply.text(
    randomBytes(Math.ceil(bits / 8))
      .toString('hex')
      .slice(0, Math.ceil(bits / 4)),
  )
}
