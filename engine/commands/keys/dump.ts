import { CommandError } from '../../base/command-error'
import { addInt64 } from '../../base/int64'
import { dumpValue, restoreValue } from '../../persistence/dump'
import { destroyValue } from '../../values/value-types'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { invalidExpireTime, syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'

const busyKey = new CommandError('BUSYKEY Target key name already exists.')
const negativeTtl = new CommandError('ERR Invalid TTL value, must be >= 0')
const negativeIdleTime = new CommandError('ERR Invalid IDLETIME value, must be >= 0')
const invalidFrequency = new CommandError('ERR Invalid FREQ value, must be >= 0 and <= 255')
const badPayload = {
  footer: new CommandError('ERR DUMP payload version or checksum are wrong'),
  data: new CommandError('ERR Bad data format'),
}

export const dumpCommands: CommandDefinition[] = [
  {
    syntax: 'DUMP key',
    summary: "Read a key's value in the form that RESTORE takes, here or in Redis.",
    flags: ['readonly'],
    run: ({ db, args, reply }) => {
      const value = db.readAny(args.at(1))
      reply.bulkOrNull(value && dumpValue(value))
    },
  },
  {
    syntax: 'RESTORE key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]',
    summary: 'Make a key from what DUMP returned. A ttl of 0 is no expiry.',
    flags: ['write', 'denyoom'],
    logged: 'whole-keys',
    run: restore,
  },
]

interface RestoreOptions {
  replace: boolean
  absolute: boolean
  idleSeconds?: number
  frequency?: number
}

function restore({ db, args, reply, keyspace, now, command }: CommandContext): void {
  const key = args.at(1)
  const { replace, absolute, idleSeconds = 0, frequency } = parseOptions(args)
  if (!replace && db.has(key)) throw busyKey
  const ttl = args.int64(2)
  if (ttl < 0) throw negativeTtl
  const expiry = addInt64(ttl, absolute ? 0 : now)
  if (expiry === undefined) throw invalidExpireTime(command.name)
  const value = restoreValue(args.at(3), keyspace.space, key, db.expiryCutoff)
  if (typeof value === 'string') throw badPayload[value]
  if (value.isEmpty || (ttl !== 0 && expiry <= db.expiryCutoff)) {
    destroyValue(value)
    db.delete(key)
  } else {
    db.put(key, value, ttl === 0 ? undefined : expiry, 'restore')
    keyspace.access.setIdleSeconds(value.cell, idleSeconds)
    if (frequency !== undefined) keyspace.access.setFrequency(value.cell, frequency)
  }
  reply.ok()
}

function parseOptions(args: Args): RestoreOptions {
  const options: RestoreOptions = { replace: false, absolute: false }
  for (let i = 4; args.has(i); i++) {
    const keyword = args.keyword(i)
    if (keyword === 'REPLACE') options.replace = true
    else if (keyword === 'ABSTTL') options.absolute = true
    else if (keyword === 'IDLETIME' && args.has(i + 1) && options.frequency === undefined) {
      options.idleSeconds = args.integer(++i)
      if (options.idleSeconds < 0) throw negativeIdleTime
    } else if (keyword === 'FREQ' && args.has(i + 1) && options.idleSeconds === undefined) {
      options.frequency = args.integer(++i)
      if (options.frequency < 0 || options.frequency > 255) throw invalidFrequency
    } else throw syntaxError
  }
  return options
}
