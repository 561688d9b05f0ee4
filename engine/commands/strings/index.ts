import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { compactString, StringValue } from '../../values/string'
import type { CommandContext } from '../context'
import { wrongArity } from '../errors'
import { EXPIRY_OPTIONS } from '../expiry-time'
import type { Family } from '../table/command'
import { asExpiry } from '../table/logging'
import { COMPARISON_OPTIONS, comparisonHolds, digestOf, isComparison } from './comparisons'
import { counterCommands } from './counters'
import { increxCommand } from './increx'
import { lcsCommand } from './lcs'
import { setCommands } from './set'
import { expiryTimeOf, parseSetOptions } from './set-options'

export const strings: Family = {
  group: 'string',
  commands: [
    {
      syntax: 'GET key',
      summary: 'Read a string.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.bulkOrNull(db.read(args.at(1), StringValue)?.bytes),
    },
    {
      syntax: 'MGET key [key ...]',
      summary: 'Read several strings; a key of another type reads as null.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => {
        reply.array(args.length - 1)
        for (const key of args.slice(1)) {
          const value = db.readAny(key)
          reply.bulkOrNull(value instanceof StringValue ? value.bytes : undefined)
        }
      },
    },
    {
      syntax: 'GETDEL key',
      summary: 'Read a string and delete its key.',
      flags: ['write', 'fast'],
      run: ({ db, args, reply }) => {
        reply.bulkOrNull(db.read(args.at(1), StringValue)?.bytes)
        db.delete(args.at(1))
      },
    },
    {
      syntax: `GETEX key [${EXPIRY_OPTIONS} | PERSIST]`,
      summary: 'Read a string, and set or drop its expiry.',
      flags: ['write', 'fast'],
      logged: asExpiry,
      run: getAndExpire,
    },
    {
      syntax: `DELEX key [${COMPARISON_OPTIONS}]`,
      summary: 'Delete a key, if its string or the digest of it compares as asked.',
      flags: ['write', 'fast'],
      run: deleteIf,
    },
    {
      syntax: 'DIGEST key',
      summary: 'Compute the XXH3 hash of a string.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => {
        const value = db.read(args.at(1), StringValue)
        reply.bulkOrNull(value && Bytes.of(digestOf(value.bytes)))
      },
    },
    {
      syntax: 'STRLEN key',
      summary: 'Count the bytes of a string.',
      flags: ['readonly', 'fast'],
      run: ({ db, args, reply }) => reply.integer(db.read(args.at(1), StringValue)?.length ?? 0),
    },
    {
      syntax: 'GETRANGE key start end',
      summary: 'Read part of a string.',
      flags: ['readonly'],
      run: getRange,
    },
    {
      syntax: 'SUBSTR key start end',
      summary: 'Read part of a string: the older name of GETRANGE.',
      flags: ['readonly'],
      run: getRange,
    },
    {
      syntax: 'SETRANGE key offset value',
      summary: 'Overwrite part of a string, padding it with zeros if it is too short.',
      flags: ['write', 'denyoom'],
      run: setRange,
    },
    {
      syntax: 'APPEND key value',
      summary: 'Add bytes to the end of a string.',
      flags: ['write', 'denyoom', 'fast'],
      run: append,
    },
    ...setCommands,
    ...counterCommands,
    increxCommand,
    lcsCommand,
  ],
}

function getAndExpire(context: CommandContext): void {
  const { db, args, reply } = context
  const options = parseSetOptions(args, 2, ['PERSIST'])
  const value = db.read(args.at(1), StringValue)
  if (!value) return reply.null()
  const time = expiryTimeOf(context, options)
  reply.bulk(value.bytes)
  if (time !== undefined) db.expireAt(args.at(1), time)
  else if (options.expiry === 'PERSIST') db.persist(args.at(1))
}

function deleteIf({ db, args, reply, command }: CommandContext): void {
  if (args.length !== 2 && args.length !== 4) throw wrongArity(command.name)
  const value = db.peek(args.at(1))
  if (value && args.has(2)) {
    if (!(value instanceof StringValue)) {
      throw new CommandError('ERR Key should be of string type if conditions are specified')
    }
    const kind = args.keyword(2)
    if (!isComparison(kind)) throw new CommandError('ERR Invalid condition. Use IFEQ, IFNE, IFDEQ, or IFDNE')
    if (!comparisonHolds(kind, value.bytes, args.at(3))) return reply.flag(false)
  }
  reply.flag(db.delete(args.at(1)))
}

function getRange({ db, args, reply }: CommandContext): void {
  const [start, end] = [args.integer(2), args.integer(3)]
  const bytes = db.read(args.at(1), StringValue)?.bytes ?? Bytes.empty
  const position = (index: number): number => Math.max(index < 0 ? bytes.length + index : index, 0)
  const [from, to] = [position(start), Math.min(position(end) + 1, bytes.length)]
  reply.bulk(from >= to || (end < 0 && start < 0 && start > end) ? Bytes.empty : bytes.slice(from, to))
}

function setRange({ db, args, reply }: CommandContext): void {
  const offset = args.integer(2)
  if (offset < 0) throw new CommandError('ERR offset is out of range')
  const value = db.writeOrCreate(args.at(1), StringValue)
  if (args.at(3).length > 0) value.write(offset, args.at(3))
  reply.integer(value.length)
}

function append({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StringValue)
  if (value) value.write(value.length, args.at(2))
  else db.setString(args.at(1), compactString(args.at(2)))
  reply.integer((value ?? args.at(2)).length)
}
