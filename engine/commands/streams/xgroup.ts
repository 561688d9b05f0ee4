import { CommandError } from '../../base/command-error'
import type { Int64 } from '../../base/int64'
import type { Consumer } from '../../structures/stream/group'
import { StreamValue } from '../../values/stream'
import type { GroupView } from '../../values/stream/group-view'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { wrongSubcommandArguments } from '../errors'
import type { ContainerDefinition } from '../table/command'
import { isSymbol, parseBound, parseId } from './ids'
import { groupIn } from './look-up'

export const xgroup: ContainerDefinition = {
  name: 'XGROUP',
  summary: 'Manage the consumer groups of a stream.',
  subcommands: [
    {
      syntax: 'XGROUP CREATE key group <id | $> [MKSTREAM] [ENTRIESREAD entries-read]',
      summary: 'Create a group that reads on after an ID.',
      flags: ['write', 'denyoom'],
      run: create,
    },
    {
      syntax: 'XGROUP SETID key group <id | $> [ENTRIESREAD entries-read]',
      summary: 'Move a group to read on after an ID.',
      flags: ['write'],
      run: setId,
    },
    {
      syntax: 'XGROUP DESTROY key group',
      summary: 'Delete a group with its consumers and pending entries.',
      flags: ['write'],
      run: (context) => {
        const group = openStream(context).group(context.args.at(3).toString())
        group?.destroy()
        context.reply.flag(group !== undefined)
      },
    },
    {
      syntax: 'XGROUP CREATECONSUMER key group consumer',
      summary: 'Add a consumer to a group.',
      flags: ['write', 'denyoom'],
      run: (context) => {
        const { group, name, consumer } = openConsumer(context)
        if (!consumer) group.attend(name, context.now)
        context.reply.flag(!consumer)
      },
    },
    {
      syntax: 'XGROUP DELCONSUMER key group consumer',
      summary: 'Delete a consumer, and count the pending entries that go with it.',
      flags: ['write'],
      run: (context) => {
        const { group, consumer } = openConsumer(context)
        context.reply.integer(consumer?.pendingCount ?? 0)
        if (consumer) group.removeConsumer(consumer)
      },
    },
  ],
}

const needsKey = new CommandError(
  'ERR The XGROUP subcommand requires the key to exist. Note that for CREATE you may want to use the MKSTREAM option to create an empty stream automatically.',
)
const groupExists = new CommandError('BUSYGROUP Consumer Group name already exists')
const badEntriesRead = new CommandError('ERR value for ENTRIESREAD must be positive or -1')

function create(context: CommandContext): void {
  const { args, reply } = context
  const { createsKey, entriesRead } = parseOptions(args)
  const value = openStream(context, createsKey)
  if (args.length > 8) throw wrongSubcommandArguments(args)
  const id = isSymbol(args.at(4), '$') ? value.stream.lastId : parseId(args.at(4))
  const name = args.at(3).toString()
  if (value.group(name)) throw groupExists
  value.addGroup(name, id, atMostAdded(entriesRead, value))
  reply.ok()
}

function setId(context: CommandContext): void {
  const { args, reply } = context
  const { entriesRead } = parseOptions(args)
  const value = openStream(context)
  const group = groupIn(value, args)
  if (args.length > 7) throw wrongSubcommandArguments(args)
  const id = isSymbol(args.at(4), '$') ? value.stream.lastId : parseBound(args.at(4))
  group.moveTo(id, atMostAdded(entriesRead, value))
  reply.ok()
}

function parseOptions(args: Args): { createsKey: boolean; entriesRead: Int64 } {
  let createsKey = false
  let entriesRead: Int64 = -1
  for (let at = 5; args.has(at); at++) {
    const keyword = args.keyword(at)
    if (keyword === 'MKSTREAM' && args.keyword(1) === 'CREATE') createsKey = true
    else if (keyword === 'ENTRIESREAD' && args.has(at + 1)) entriesRead = args.int64(++at)
    else throw wrongSubcommandArguments(args)
    if (entriesRead < -1) throw badEntriesRead
  }
  return { createsKey, entriesRead }
}

/** -1 stands for unknown. */
function atMostAdded(entriesRead: Int64, { stream }: StreamValue): Int64 | undefined {
  if (entriesRead === -1) return undefined
  return entriesRead < stream.entriesAdded ? entriesRead : stream.entriesAdded
}

function openStream({ db, args, command }: CommandContext, createsKey = false): StreamValue {
  const event = command.name.replace('|', '-')
  const value = db[createsKey ? 'writeOrCreate' : 'write'](args.at(2), StreamValue, event)
  if (!value) throw needsKey
  return value
}

function openConsumer(context: CommandContext): { group: GroupView; name: string; consumer?: Consumer } {
  const group = groupIn(openStream(context), context.args)
  const name = context.args.at(4).toString()
  return { group, name, consumer: group.state.consumer(name) }
}
