import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import type { Consumer, PendingEntry } from '../../structures/stream/group'
import { StreamId } from '../../structures/stream/id'
import { StreamValue } from '../../values/stream'
import { oneMoreDelivery, sinceDelivery, type GroupView } from '../../values/stream/group-view'
import type { Value } from '../../values/value'
import type { CommandContext } from '../context'
import { bytesOf, itemsOf, type Outcome } from '../table/logging'
import { isSymbol, parseId } from './ids'
import { idsOf, logGroupWork } from './logging'
import { attend, noKeyOrGroup } from './look-up'
import { parseReadOptions, serveStreams, type ReadOptions } from './read-options'
import { firstOf, forFirst, replyEntry, replyId } from './replies'

const noGroupOption = new CommandError('ERR Missing GROUP option for XREADGROUP')

function meaningless(symbol: string): CommandError {
  return new CommandError(
    `ERR The ${symbol} ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by specifying a proper ID, or use the > ID to get new messages. The ${symbol} ID would just return an empty result set.`,
  )
}

export function xreadgroup(context: CommandContext): void {
  const { db, args } = context
  const options = parseReadOptions(context)
  const { keys, idsAt, groupAt, claimIdle } = options
  if (groupAt === undefined) throw noGroupOption
  const groupName = args.at(groupAt).toString()
  const consumerName = args.at(groupAt + 1).toString()
  const open = (key: Bytes, index: number): GroupView => {
    const group = db.write(key, StreamValue)?.group(groupName)
    if (group) return group
    throw noKeyOrGroup(args, idsAt - keys.length + index, groupAt, ' in XREADGROUP with GROUP option')
  }
  const historyStarts = keys.map((key, index) => {
    open(key, index)
    return parseHistoryStart(args.at(idsAt + index))
  })
  for (const [index, key] of keys.entries()) attend(context, key, open(key, index), consumerName)

  const firstHistory = historyStarts.findIndex((start) => start !== undefined)
  const retryAt = (): number =>
    keys.reduce((time, key) => Math.min(time, nextClaimTime(db.peek(key), groupName, claimIdle)), Infinity)
  serveStreams(context, options, { wakesOnLoss: true, retryAt }, (key, index) => {
    // While the client waited, any of its groups may have gone: that must show before anything is delivered.
    if (index === 0 && keys.length > 1) keys.forEach(open)
    const group = open(key, index)
    const start = historyStarts[index]
    const delivery = (): Delivery =>
      new Delivery(context, options, group, attend(context, key, group, consumerName))
    if (start) return () => delivery().replyHistory(start)
    // In Redis, reading one stream's history turns CLAIM off for those that follow.
    const claims = claimIdle !== undefined && (firstHistory === -1 || index < firstHistory)
    const overdue = claims ? firstOf(idleFor(group, claimIdle, context.now), options.count) : []
    const { next } = group.state.lastDeliveredId
    const hasNew = next !== undefined && group.stream.log.firstFrom(next) !== undefined
    return hasNew || overdue.length > 0 ? () => delivery().replyNew(overdue, claims) : undefined
  })
}

export function logXreadgroup(context: CommandContext, outcome: Outcome): LoggedCommand[] {
  const { args, reply } = context
  const { keys, groupAt = 0 } = parseReadOptions(context)
  const served = itemsOf(outcome.reply())
  const commands: LoggedCommand[] = []
  const group = args.at(groupAt)
  const consumer = args.at(groupAt + 1)
  for (const key of keys) {
    let delivered: Bytes[] = []
    // Each stream's key, then its entries: nested in RESP2, and in turn in RESP3.
    for (let at = 0; at < served.length; at++) {
      const [name, entries] = reply.protocol === 2 ? itemsOf(served[at]) : [served[at], served[++at]]
      if (bytesOf(name).equals(key)) delivered = delivered.concat(idsOf(entries))
    }
    const work = { key, group, consumer, delivered, mayHaveMoved: delivered.length > 0 }
    for (const command of logGroupWork(context, outcome, work)) commands.push(command)
  }
  return commands
}

/** Undefined for `>`, which Redis does not tell from the highest ID. */
function parseHistoryStart(text: Bytes): StreamId | undefined {
  if (isSymbol(text, '$') || isSymbol(text, '+')) throw meaningless(text.toString())
  return isSymbol(text, '>') ? undefined : parseId(text).next
}

/** Pending entries that are still in the stream, from the longest idle on. */
function* idleFor(group: GroupView, minIdle: number, now: number): Generator<PendingEntry, void> {
  for (const pending of group.state.pendingByTurn()) {
    if (sinceDelivery(pending, now) < minIdle) return
    if (group.stream.log.find(pending.id)) yield pending
  }
}

function nextClaimTime(value: Value | undefined, groupName: string, minIdle: number | undefined): number {
  const group = value instanceof StreamValue ? value.group(groupName) : undefined
  if (!group || minIdle === undefined) return Infinity
  return (idleFor(group, 0, 0).next().value?.deliveredAt ?? Infinity) + minIdle
}

/** Hands the entries of one stream to one consumer. */
class Delivery {
  constructor(
    private readonly context: CommandContext,
    private readonly options: ReadOptions,
    private readonly group: GroupView,
    private readonly consumer: Consumer,
  ) {}

  /** What it holds already. An entry that has since been deleted comes without fields. */
  replyHistory(start: StreamId): void {
    const { group, consumer } = this
    const { reply, now } = this.context
    const held = firstOf(group.state.pending(start, StreamId.max, consumer), this.options.count)
    reply.array(held.length)
    for (const pending of held) {
      const entry = group.stream.log.find(pending.id)
      if (entry) {
        replyEntry(reply, entry)
        group.redeliver(pending, now)
      } else {
        reply.array(2)
        replyId(reply, pending.id)
        reply.nullArray()
      }
    }
  }

  /** Overdue entries first, then ones that the group has not seen. With `claims`, each tells its past. */
  replyNew(overdue: PendingEntry[], claims: boolean): void {
    const { group, consumer } = this
    const { reply, now } = this.context
    const { count, noAck } = this.options
    const { log } = group.stream
    reply.counted('array', () => {
      for (const pending of overdue) {
        const { id, deliveries } = pending
        replyEntry(reply, log.find(id)!, [sinceDelivery(pending, now), deliveries])
        group.assign(id, consumer, now, oneMoreDelivery(deliveries))
        consumer.activeAt = now
      }
      const { next } = group.state.lastDeliveredId
      const unseen = forFirst(next ? log.range(next) : [], count - overdue.length, (entry) => {
        replyEntry(reply, entry, claims ? [0, 0] : [])
        group.advanceTo(entry.id)
        if (noAck) return
        group.assign(entry.id, consumer, now, 1)
        consumer.activeAt = now
      })
      return overdue.length + unseen
    })
  }
}
