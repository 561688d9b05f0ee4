import { CommandError } from '../../base/command-error'
import type { Int64 } from '../../base/int64'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import type { ReplyWriter } from '../../protocol/reply-writer'
import type { Consumer, PendingEntry } from '../../structures/stream/group'
import { StreamId } from '../../structures/stream/id'
import type { StreamEntry } from '../../structures/stream/node'
import { idleTime, oneMoreDelivery, type GroupView } from '../../values/stream/group-view'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { itemsOf, type Outcome } from '../table/logging'
import { parseId, parseStart, tryParseId } from './ids'
import { idsOf, logGroupWork, type GroupWork } from './logging'
import { attend, openGroup } from './look-up'
import { replyEntry, replyId } from './replies'

/** XAUTOCLAIM looks at this many pending entries for each that it may claim. */
const LOOKS_PER_CLAIM = 10
/** Among XCLAIM's arguments. */
const FIRST_ID = 5
const LARGEST_COUNT = 2n ** 59n - 1n

const badCount = new CommandError('ERR COUNT must be > 0')

function invalid(what: string, command: string): CommandError {
  return new CommandError(`ERR Invalid ${what} argument for ${command}`)
}

const badClaimIdle = invalid('min-idle-time', 'XCLAIM')
const badAutoclaimIdle = invalid('min-idle-time', 'XAUTOCLAIM')

interface Terms {
  minIdle: number
  justId: boolean
  deliveredAt: number
  retryCount?: Int64
}

/** Takes pending entries over for the consumer that the third argument names. */
class Claim {
  /** Pending IDs that were dropped, since their entries are gone. */
  readonly dropped: StreamId[] = []
  readonly claimed: StreamEntry[] = []
  private readonly consumer: Consumer

  constructor(
    private readonly context: CommandContext,
    private readonly group: GroupView,
    private readonly terms: Terms,
  ) {
    this.consumer = attend(context, context.args.at(1), group, context.args.at(3).toString())
  }

  attempt(pending: PendingEntry): void {
    const { group, consumer } = this
    const { now } = this.context
    const { minIdle, justId, deliveredAt, retryCount } = this.terms
    const { id, deliveries } = pending
    const entry = group.stream.log.find(id)
    if (!entry) {
      if (group.acknowledge(id)) this.dropped.push(id)
    } else if (idleTime(pending, now) >= minIdle) {
      group.assign(
        id,
        consumer,
        deliveredAt,
        retryCount ?? (justId ? deliveries : oneMoreDelivery(deliveries)),
      )
      consumer.activeAt = now
      this.claimed.push(entry)
    }
  }

  replyClaimed(reply: ReplyWriter): void {
    reply.array(this.claimed.length)
    for (const entry of this.claimed) {
      if (this.terms.justId) replyId(reply, entry.id)
      else replyEntry(reply, entry)
    }
  }
}

function namedIds(args: Args): StreamId[] {
  const ids: StreamId[] = []
  for (let id, at = FIRST_ID; args.has(at) && (id = tryParseId(args.at(at))); at++) ids.push(id)
  return ids
}

function claimant({ args }: CommandContext): Pick<GroupWork, 'key' | 'group' | 'consumer'> {
  return { key: args.at(1), group: args.at(2), consumer: args.at(3) }
}

export function xclaim(context: CommandContext): void {
  const { args, reply, now } = context
  const group = openGroup(context)
  const terms: Terms = { minIdle: args.integer(4, badClaimIdle), justId: false, deliveredAt: now }
  const ids = namedIds(args)
  let force = false
  let lastId = StreamId.min
  for (let at = FIRST_ID + ids.length; args.has(at); at++) {
    const keyword = args.keyword(at)
    const option = args.has(at + 1) ? keyword : ''
    const number = (): Int64 => args.int64(++at, invalid(`${option} option`, 'XCLAIM'))
    if (keyword === 'FORCE') force = true
    else if (keyword === 'JUSTID') terms.justId = true
    else if (option === 'IDLE') terms.deliveredAt = now - Number(number())
    else if (option === 'TIME') terms.deliveredAt = Number(number())
    else if (option === 'RETRYCOUNT') terms.retryCount = number()
    else if (option === 'LASTID') lastId = parseId(args.at(++at))
    else throw new CommandError(`ERR Unrecognized XCLAIM option '${args.quote(at)}'`)
  }
  // The client's clock may be off, so an impossible time is no error.
  if (terms.deliveredAt < 0 || terms.deliveredAt > now) terms.deliveredAt = now
  if (terms.retryCount !== undefined && terms.retryCount < 0) terms.retryCount = undefined

  if (group.state.lastDeliveredId.isBefore(lastId)) group.moveTo(lastId, group.state.entriesRead)
  const claim = new Claim(context, group, terms)
  for (const id of ids) {
    const pending = group.state.findPending(id)
    if (pending || force) claim.attempt(pending ?? { id, owner: undefined, deliveredAt: 0, deliveries: 1 })
  }
  claim.replyClaimed(reply)
}

export function logXclaim(context: CommandContext, outcome: Outcome): LoggedCommand[] {
  const { args } = context
  return logGroupWork(context, outcome, {
    ...claimant(context),
    delivered: idsOf(outcome.reply()),
    dropped: args.slice(FIRST_ID, FIRST_ID + namedIds(args).length),
    mayHaveMoved: args.all.some((_, at) => args.keyword(at) === 'LASTID'),
  })
}

export function xautoclaim(context: CommandContext): void {
  const { args, reply, now } = context
  const terms: Terms = { minIdle: args.integer(4, badAutoclaimIdle), justId: false, deliveredAt: now }
  const start = parseStart(args.at(5))
  let count = 100
  for (let at = 6; args.has(at); at++) {
    const keyword = args.keyword(at)
    if (keyword === 'JUSTID') terms.justId = true
    else if (keyword === 'COUNT' && args.has(at + 1))
      count = args.integerBetween(++at, 1, LARGEST_COUNT, badCount)
    else throw syntaxError
  }
  const group = openGroup(context)
  const claim = new Claim(context, group, terms)
  const firstFrom = (id: StreamId | undefined): PendingEntry | undefined =>
    id && group.state.pending(id).next().value
  let pending = firstFrom(start)
  for (let looks = count * LOOKS_PER_CLAIM; pending && looks > 0; looks--) {
    if (claim.claimed.length + claim.dropped.length === count) break
    claim.attempt(pending)
    pending = firstFrom(pending.id.next)
  }
  reply.array(3)
  replyId(reply, pending?.id ?? StreamId.min)
  claim.replyClaimed(reply)
  reply.tree(claim.dropped.map(String))
}

export function logXautoclaim(context: CommandContext, outcome: Outcome): LoggedCommand[] {
  const [, claimed, dropped] = itemsOf(outcome.reply())
  return logGroupWork(context, outcome, {
    ...claimant(context),
    delivered: idsOf(claimed),
    dropped: idsOf(dropped),
  })
}
