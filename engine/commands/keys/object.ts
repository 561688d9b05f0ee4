import { CommandError } from '../../base/command-error'
import type { Value } from '../../values/value'
import type { CommandContext } from '../context'
import type { ContainerDefinition, Handler } from '../table/command'

const AFTER_SWITCHING =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.'
const frequencyNotTracked = new CommandError(
  `ERR An LFU maxmemory policy is not selected, access frequency not tracked. ${AFTER_SWITCHING}`,
)
const idleTimeNotTracked = new CommandError(
  `ERR An LFU maxmemory policy is selected, idle time not tracked. ${AFTER_SWITCHING}`,
)

export const objectCommand: ContainerDefinition = {
  name: 'OBJECT',
  summary: 'Look at how a key is kept.',
  subcommands: [
    {
      syntax: 'OBJECT ENCODING key',
      summary: "Name the structure that holds a key's value.",
      flags: ['readonly'],
      run: describe((value, { reply }) => reply.text(value.encoding)),
    },
    {
      syntax: 'OBJECT IDLETIME key',
      summary: 'Read the seconds since a key was last used.',
      flags: ['readonly'],
      run: describe((value, { reply, keyspace: { access } }) => {
        if (access.tracks === 'frequency') throw idleTimeNotTracked
        reply.integer(access.idleSeconds(value.cell))
      }),
    },
    {
      syntax: 'OBJECT FREQ key',
      summary: "Read a key's logarithmic use counter, under an LFU eviction policy.",
      flags: ['readonly'],
      run: describe((value, { reply, keyspace: { access } }) => {
        if (access.tracks !== 'frequency') throw frequencyNotTracked
        reply.integer(access.frequency(value.cell))
      }),
    },
    {
      syntax: 'OBJECT REFCOUNT key',
      summary: 'Count the keys that share a value: values are never shared, so 1.',
      flags: ['readonly'],
      run: describe((_, { reply }) => reply.integer(1)),
    },
  ],
}

function describe(answer: (value: Value, context: CommandContext) => void): Handler {
  return (context) => {
    const value = context.db.inspect(context.args.at(2))
    if (value) answer(value, context)
    else context.reply.null()
  }
}
