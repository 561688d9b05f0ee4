import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import type { Int64 } from '../base/int64'
import type { ReplyWriter } from '../protocol/reply-writer'
import { countRegisters, createRegisters, HyperLogLog } from '../structures/hyperloglog'
import { findFault } from '../structures/hyperloglog/self-test'
import { StringValue } from '../values/string'
import type { CommandContext } from './context'
import type { Family } from './table/command'
import { keyRange } from './table/key-specs'
import { asSent } from './table/logging'

const noKey = new CommandError('ERR The specified key does not exist')
const notSparse = new CommandError('ERR HLL encoding is not sparse')
const badSwitch = new CommandError('ERR Argument must be ON or OFF')

export const hyperLogLogs: Family = {
  group: 'hyperloglog',
  commands: [
    {
      syntax: 'PFADD key [element [element ...]]',
      summary: 'Add elements to a HyperLogLog.',
      flags: ['write', 'denyoom', 'fast'],
      run: add,
    },
    {
      syntax: 'PFCOUNT key [key ...]',
      summary: 'Estimate how many different elements were added to one or more HyperLogLogs.',
      flags: ['readonly', 'may_write'],
      logged: asSent,
      run: (context) =>
        context.reply.integer(
          context.args.has(2) ? countRegisters(unite(context).registers) : countOne(context),
        ),
    },
    {
      syntax: 'PFMERGE destkey [sourcekey [sourcekey ...]]',
      summary: 'Add the elements of other HyperLogLogs to one.',
      flags: ['write', 'denyoom'],
      keys: [keyRange(1, -1)],
      run: merge,
    },
    {
      syntax: 'PFDEBUG <GETREG | DECODE | ENCODING | TODENSE | SIMD> key',
      summary: "Look at a HyperLogLog's registers and encoding, or make it dense.",
      flags: ['write', 'denyoom', 'admin'],
      keys: [keyRange(2)],
      run: debug,
    },
    {
      syntax: 'PFSELFTEST',
      summary: 'Check the HyperLogLog encodings and their estimates on random data.',
      flags: ['admin'],
      run: ({ db, random, reply }) => {
        const fault = findFault(random, db.scratch(StringValue), db.scratch(StringValue))
        if (fault) throw new CommandError(`TESTFAILED ${fault}`)
        reply.ok()
      },
    },
  ],
}

function view(value: StringValue): HyperLogLog {
  return new HyperLogLog(value, value.space.limits['hll-sparse-max-bytes'])
}

function viewToChange(value: StringValue): HyperLogLog {
  const sketch = view(value)
  value.makeRaw()
  return sketch
}

function openOrCreate({ db }: CommandContext, key: Bytes): { sketch: HyperLogLog; created: boolean } {
  const existing = db.write(key, StringValue, 'pfadd')
  const value = existing ?? db.writeOrCreate(key, StringValue, 'pfadd')
  if (!existing) HyperLogLog.initialize(value)
  return { sketch: viewToChange(value), created: !existing }
}

function add(context: CommandContext): void {
  const { args, reply } = context
  const { sketch, created } = openOrCreate(context, args.at(1))
  reply.flag(args.countFrom(2, (element) => sketch.add(element)) > 0 || created)
}

function countOne({ db, args, keyspace }: CommandContext): Int64 {
  const value = db.read(args.at(1), StringValue)
  if (!value) return 0
  const isOnlyLooking = keyspace.operation.presence === 'unseen'
  const sketch = isOnlyLooking ? view(value) : viewToChange(value)
  const { cachedCount } = sketch
  if (cachedCount !== undefined) return cachedCount
  const count = sketch.count()
  if (!isOnlyLooking) view(db.write(args.at(1), StringValue)!).cacheCount(count)
  return count
}

/** The union of all the command's keys. */
function unite({ db, args }: CommandContext): { registers: Uint8Array; anyDense: boolean } {
  const registers = createRegisters()
  let anyDense = false
  for (const key of args.slice(1)) {
    const value = db.read(key, StringValue)
    if (!value) continue
    const sketch = view(value)
    sketch.mergeInto(registers)
    anyDense ||= sketch.isDense
  }
  return { registers, anyDense }
}

function merge(context: CommandContext): void {
  const { registers, anyDense } = unite(context)
  const { sketch } = openOrCreate(context, context.args.at(1))
  if (anyDense) sketch.makeDense()
  sketch.raiseTo(registers)
  context.reply.ok()
}

const DEBUG_ACTIONS: Partial<Record<string, (sketch: HyperLogLog, reply: ReplyWriter) => void>> = {
  GETREG: (sketch, reply) => {
    sketch.makeDense()
    reply.tree([...sketch.registers()])
  },
  DECODE: (sketch, reply) => {
    if (sketch.isDense) throw notSparse
    reply.text(sketch.describeRuns())
  },
  ENCODING: (sketch, reply) => reply.status(sketch.isDense ? 'dense' : 'sparse'),
  TODENSE: (sketch, reply) => reply.flag(sketch.makeDense()),
}

function debug({ db, args, reply }: CommandContext): void {
  if (args.keyword(1) === 'SIMD') {
    if (!['ON', 'OFF'].includes(args.keyword(2))) throw badSwitch
    // The reply is the state after the switch, and there is no vector code here to turn on.
    return reply.status('disabled')
  }
  const value = db.write(args.at(2), StringValue)
  if (!value) throw noKey
  const sketch = viewToChange(value)
  const action = DEBUG_ACTIONS[args.keyword(1)]
  if (!action) throw new CommandError(`ERR Unknown PFDEBUG subcommand '${args.quote(1)}'`)
  action(sketch, reply)
}
