import { z } from 'zod'
import { bytes, keyRef, type Excerpt, type Page } from '../common'
import { takes } from '../method'
import { selection } from './collections'
import { entryId, pageRequest } from './value'

export interface EntryField {
  /** Its position in the entry, where a name may occur twice. */
  nth: number
  name: Excerpt
  value: Excerpt
}

export interface EntryRow {
  id: string
  /** The first few; `stream.fields` has them all. */
  fields: EntryField[]
  fieldCount: number
}

export interface GroupRow {
  name: Uint8Array
  consumers: number
  pending: number
  lastDeliveredId: string
  /** Entries not yet delivered. Null where deletions keep the source from knowing. */
  lag: string | null
}

export interface ConsumerRow {
  name: Uint8Array
  pending: number
  /** Milliseconds since it last tried to read or claim. */
  idle: number
}

export interface PendingRow {
  id: string
  consumer: Uint8Array
  /** Milliseconds since the last delivery. */
  idle: number
  deliveries: string
}

/** The page moves along with this row, which was at `index`. */
const anchor = z.object({ index: z.int().nonnegative(), id: entryId }).nullable()
export type EntryAnchor = z.infer<typeof anchor>

/** An ID, or so many milliseconds before now by the source's clock. */
const moment = z.union([z.object({ id: entryId }), z.object({ ago: z.int().nonnegative() })])
export type Moment = z.infer<typeof moment>

/** Just before the newest `keep` entries, or before the first of a moment. */
const cut = z.union([z.object({ keep: z.int().nonnegative() }), moment])
export type Cut = z.infer<typeof cut>

/** A stream cut in two. Entries that are added later all fall after the cut. */
export interface Split {
  /** The greatest ID that falls before it. */
  through: string
  before: number
  after: number
  /** What a group that stands at the cut has read, from which its lag is known. */
  entriesRead: string
  /** Tells this stream from a later one of the same name. */
  life: string
}

/** Where a group reads on from: an end of the stream, or a `Split`. */
const groupStart = z.union([
  z.enum(['start', 'end']),
  z.object({ through: entryId, entriesRead: z.string().regex(/^\d+$/) }),
])
export type GroupStart = z.infer<typeof groupStart>

const groupRef = keyRef.extend({ group: bytes })

/** A pending entry as the user saw it. */
const delivery = groupRef.extend({ id: entryId, consumer: bytes, deliveries: z.string() })
export type Delivery = z.infer<typeof delivery>

/** How many pending entries the user agreed to drop. */
const pending = z.int().nonnegative()

export const streamMethods = {
  'stream.page': takes(pageRequest.extend({ newestFirst: z.boolean(), anchor })).returns<Page<EntryRow>>(),
  /** The row of the first entry from a moment on, or else of the newest. Null in an empty stream. */
  'stream.find': takes(keyRef.extend({ moment, newestFirst: z.boolean() })).returns<{
    index: number
    id: string
    isPastEnd: boolean
  } | null>(),
  'stream.fields': takes(pageRequest.extend({ id: entryId })).returns<Page<EntryField>>(),
  /** `id` is as XADD takes it. Returns the ID that the entry got. */
  'stream.add': takes(
    keyRef.extend({ id: z.string(), fields: z.array(z.tuple([bytes, bytes])).min(1) }),
  ).returns<string>(),
  'stream.delete': takes(keyRef.extend({ ids: selection(entryId) })).returns<null>(),
  'stream.split': takes(keyRef.extend({ job: z.string(), cut })).returns<Split>(),
  /** Deletes what is before a split, and answers with how many entries that was. */
  'stream.trim': takes(keyRef.extend({ through: entryId, life: z.string() })).returns<number>(),

  'stream.groups': takes(pageRequest).returns<Page<GroupRow>>(),
  'stream.addGroup': takes(groupRef.extend({ from: groupStart })).returns<null>(),
  /** `seen` is its last delivered ID. Pending entries stay pending. */
  'stream.moveGroup': takes(groupRef.extend({ seen: entryId, from: groupStart })).returns<null>(),
  'stream.deleteGroup': takes(groupRef.extend({ pending })).returns<null>(),
  'stream.consumers': takes(pageRequest.extend({ group: bytes })).returns<Page<ConsumerRow>>(),
  'stream.deleteConsumer': takes(groupRef.extend({ consumer: bytes, pending })).returns<null>(),

  'stream.pending': takes(pageRequest.extend({ group: bytes, anchor })).returns<Page<PendingRow>>(),
  'stream.acknowledge': takes(delivery).returns<null>(),
  /** Hands the entry to the consumer `to` without counting a delivery. */
  'stream.claim': takes(delivery.extend({ to: bytes })).returns<null>(),
  /** The same for the oldest `count` that have been idle for `idle` milliseconds. Deleted entries are `dropped`. */
  'stream.autoClaim': takes(
    groupRef.extend({ to: bytes, idle: z.int().nonnegative(), count: z.int().min(1).max(100_000) }),
  ).returns<{ claimed: number; dropped: number }>(),
}
