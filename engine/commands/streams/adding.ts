import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import { StreamId } from '../../structures/stream/id'
import { StreamValue } from '../../values/stream'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { noSuchKey, syntaxError, wrongArity } from '../errors'
import type { Outcome } from '../table/logging'
import { contentToken } from './idempotence'
import { isSymbol, parseId, parsePartialId, type PartialId } from './ids'
import { streamAt } from './logging'
import { replyId } from './replies'
import { misuse, TrimOptions } from './trimming'

const zeroId = new CommandError('ERR The ID specified in XADD must be greater than 0-0')
const idTooLow = new CommandError(
  'ERR The ID specified in XADD is equal or smaller than the target stream top item',
)
const noIdLeft = new CommandError(
  'ERR The stream has exhausted the last possible ID, unable to add more items',
)
const twoProducers = misuse('IDMP/IDMPAUTO specified multiple times')
const producerWithId = misuse('IDMP/IDMPAUTO can be used only with auto-generated IDs')
const emptyToken = misuse('IDMP requires a non-empty idempotent ID')

const negativeAdded = new CommandError('ERR entries_added must be positive')
const addedBelowLength = new CommandError(
  'ERR The entries_added specified in XSETID is smaller than the target stream length',
)

function lastIdBelow(what: string): CommandError {
  return new CommandError(`ERR The ID specified in XSETID is smaller than ${what}`)
}

interface Addition {
  createsKey: boolean
  id: PartialId
  producer: string | undefined
  /** With a producer but no token, the entry's content is its token. */
  token: Bytes | undefined
  fields: Bytes[]
}

export function xadd(context: CommandContext): void {
  const { db, args, reply, now } = context
  const trimOptions = new TrimOptions(context)
  const { createsKey, id: wanted, producer, token, fields } = parseAddition(args, trimOptions)
  // Redis's append-only file has the ID beside the producer, and only for an entry that was added.
  const hasId = wanted.ms !== undefined
  if (producer !== undefined && hasId && !context.keyspace.keepsExpired) throw producerWithId
  const trim = trimOptions.finish(false)
  if (fields.length === 0 || fields.length % 2 === 1) throw wrongArity('xadd')
  if (wanted.ms === 0 && wanted.sequence === 0) throw zeroId

  const value = createsKey ? db.writeOrCreate(args.at(1), StreamValue) : db.write(args.at(1), StreamValue)
  if (!value) return reply.null()
  const attempt = producer === undefined ? undefined : { producer, token: token ?? contentToken(fields) }
  const earlier = attempt && value.recall(attempt.producer, attempt.token, now)
  if (earlier && !hasId) {
    value.countDuplicate()
    return replyId(reply, earlier)
  }
  const id = completeId(wanted, value.stream.lastId, now)
  value.add(id, fields)
  if (attempt && !earlier) value.remember(attempt.producer, attempt.token, id)
  if (trim) trimOptions.apply(trim)
  replyId(reply, id)
}

export function logXadd(context: CommandContext, { changes }: Outcome): LoggedCommand[] {
  // A retry that was recognized has only been counted.
  if (changes.every(({ incidental }) => incidental)) return []
  const { args } = context
  const key = args.at(1)
  const id = streamAt(context, key).stream.lastId.toBytes()
  if (isSymbol(args.at(2), '*')) {
    // `with` would take longer than the command did.
    const words = args.slice(0)
    words[2] = id
    return [words]
  }
  const trimOptions = new TrimOptions(context)
  const { producer, token, fields } = parseAddition(args, trimOptions)
  const commands: LoggedCommand[] = [['XADD', key, id, ...fields]]
  if (producer !== undefined) commands.push(['XIDMPRECORD', key, producer, token ?? contentToken(fields), id])
  if (changes.some(({ event }) => event === 'xtrim')) commands.push(trimOptions.logged())
  return commands
}

function parseAddition(args: Args, trimOptions: TrimOptions): Addition {
  const addition: Addition = { createsKey: true, id: {}, producer: undefined, token: undefined, fields: [] }
  let at = 2
  while (args.has(at) && !isSymbol(args.at(at), '*')) {
    const taken = trimOptions.read(at) || readOption(args, at, addition)
    if (taken === 0) break
    at += taken
  }
  if (args.has(at)) addition.id = parsePartialId(args.at(at))
  addition.fields = args.slice(at + 1)
  return addition
}

/** As `TrimOptions.read`. */
function readOption(args: Args, at: number, addition: Addition): number {
  const keyword = args.keyword(at)
  if (keyword === 'NOMKSTREAM') {
    addition.createsKey = false
    return 1
  }
  const values = keyword === 'IDMP' ? 2 : keyword === 'IDMPAUTO' ? 1 : 0
  if (values === 0 || !args.has(at + values)) return 0
  if (addition.producer !== undefined) throw twoProducers
  addition.producer = args.at(at + 1).toString()
  if (addition.producer === '') throw misuse(`${keyword} requires a non-empty producer ID`)
  if (keyword === 'IDMP') addition.token = args.at(at + 2)
  if (addition.token?.length === 0) throw emptyToken
  return 1 + values
}

function completeId({ ms, sequence }: PartialId, last: StreamId, now: number): StreamId {
  const { next } = last
  if (!next) throw noIdLeft
  if (ms === undefined) return now > last.ms ? new StreamId(now, 0) : next
  const id = new StreamId(ms, sequence ?? (ms === next.ms ? next.sequence : 0))
  if (id.isBefore(next)) throw idTooLow
  return id
}

export function xsetid({ db, args, reply }: CommandContext): void {
  const lastId = parseId(args.at(2))
  let entriesAdded
  let maxDeletedId = StreamId.min
  for (let at = 3; args.has(at); at += 2) {
    const option = args.has(at + 1) ? args.keyword(at) : ''
    if (option === 'ENTRIESADDED') {
      entriesAdded = args.int64(at + 1)
      if (entriesAdded < 0) throw negativeAdded
    } else if (option === 'MAXDELETEDID') {
      maxDeletedId = parseId(args.at(at + 1))
      if (lastId.isBefore(maxDeletedId)) throw lastIdBelow('the provided max_deleted_entry_id')
    } else throw syntaxError
  }
  const value = db.write(args.at(1), StreamValue)
  if (!value) throw noSuchKey
  const { stream } = value
  if (lastId.isBefore(stream.maxDeletedId)) throw lastIdBelow('current max_deleted_entry_id')
  if (lastId.isBefore(stream.log.last?.id ?? StreamId.min)) throw lastIdBelow('the target stream top item')
  if (entriesAdded !== undefined && entriesAdded < value.length) throw addedBelowLength
  value.setCounters(
    lastId,
    entriesAdded ?? stream.entriesAdded,
    maxDeletedId.isZero ? stream.maxDeletedId : maxDeletedId,
  )
  reply.ok()
}
