import type { Bytes } from '../../base/bytes'
import type { LoggedCommand, LoggedWord } from '../../persistence/append-log/log-writer'
import type { Reply } from '../../protocol/reply-reader'
import type { StreamValue } from '../../values/stream'
import type { CommandContext } from '../context'
import { asWholeKey, bytesOf, itemsOf, type Outcome } from '../table/logging'
import { parseId } from './ids'

/** The key holds a stream. */
export function streamAt({ db }: CommandContext, key: Bytes): StreamValue {
  return db.peek(key) as StreamValue
}

/** The IDs of a list of entries, or of bare IDs. */
export function idsOf(entries: Reply | undefined): Bytes[] {
  return itemsOf(entries).map((entry) => bytesOf(itemsOf(entry)[0] ?? entry))
}

/** What a consumer of a group did to one stream. */
export interface GroupWork {
  key: Bytes
  group: Bytes
  consumer: Bytes
  /** The entries in the reply. */
  delivered: readonly Bytes[]
  /** Entries that may have left the pending list. */
  dropped?: readonly Bytes[]
  mayHaveMoved?: boolean
}

/** Deliveries depend on the time, so the log states their outcome: each pending entry, and the group's place. */
export function logGroupWork(
  context: CommandContext,
  { changes }: Outcome,
  work: GroupWork,
): LoggedCommand[] {
  const { key, group, consumer, delivered, dropped = [] } = work
  const events = changes.filter((change) => change.key.equals(key)).map(({ event }) => event)
  if (events.length === 0) return []
  const { state, stream } = streamAt(context, key).group(group.toString())!
  // XSETID can leave a group with more read than was added, and XGROUP SETID cannot say that.
  if (work.mayHaveMoved && (state.entriesRead ?? 0) > stream.entriesAdded)
    return [asWholeKey(context.keyspace, context.db.index, key)]
  const commands: LoggedCommand[] = []
  if (events.includes('xgroup-createconsumer'))
    commands.push(['XGROUP', 'CREATECONSUMER', key, group, consumer])

  const owner = state.consumer(consumer.toString())
  const runs: { ids: Bytes[]; terms: LoggedWord[] }[] = []
  for (const text of delivered) {
    const id = parseId(text)
    const pending = state.findPending(id)
    // Claiming an entry that has been deleted would drop it from the pending list.
    if (!pending || pending.owner !== owner || !stream.log.find(id)) continue
    const terms = ['TIME', pending.deliveredAt, 'RETRYCOUNT', pending.deliveries]
    if (!runs.at(-1)?.terms.every((term, index) => term === terms[index])) runs.push({ ids: [], terms })
    runs.at(-1)!.ids.push(text)
  }
  for (const { ids, terms } of runs)
    commands.push(['XCLAIM', key, group, consumer, 0, ...ids, ...terms, 'FORCE', 'JUSTID'])

  const gone = dropped.filter((text) => !state.findPending(parseId(text)))
  if (gone.length > 0) commands.push(['XACK', key, group, ...gone])
  if (work.mayHaveMoved) {
    const place = [state.lastDeliveredId.toBytes(), 'ENTRIESREAD', state.entriesRead ?? -1]
    commands.push(['XGROUP', 'SETID', key, group, ...place])
  }
  return commands
}
