import { z } from 'zod'
import { bytes, rowRange, type Excerpt, type Page } from './common'
import { takes } from './method'

interface Recorded {
  /** Counts up. */
  id: number
  /** When it was heard, in Unix milliseconds, wherever the store's clock stands. */
  time: number
}

export interface CommandRow extends Recorded {
  db: number
  clientName: string
  address: string
  isFromScript: boolean
  /** The first word, and then the rest, in redis-cli's quoting. What was cut ends in an ellipsis. */
  name: string
  rest: string
}

export interface MessageRow extends Recorded {
  channel: Excerpt
  message: Excerpt
  isSharded: boolean
  /** Null on a server, which does not tell a subscriber. */
  receivers: number | null
}

/** `skipped` counts the rows that newer ones have pushed out since the last clearing. */
export type TrafficPage<Row> = Page<Row> & { skipped: number }

export interface SubscribedChannel {
  name: Uint8Array
  isSharded: boolean
  subscribers: number
}

export interface Subscriptions {
  /** Some of `total`, if there are very many. */
  channels: SubscribedChannel[]
  total: number
  patterns: number
}

const feeds = ['commands', 'messages'] as const
export type FeedName = (typeof feeds)[number]

const ofSource = z.object({ source: z.string() })
const ofFeed = ofSource.extend({ feed: z.enum(feeds) })
const texts = z.array(bytes)
/** With an `anchor`, the page moves as far as that row has moved from `index`. */
const rows = ofSource.extend({
  range: rowRange,
  anchor: z.object({ id: z.int(), index: z.int() }).nullable(),
})
const oneRow = ofSource.extend({ id: z.int() })

/** The workbench keeps a window's latest commands and messages, and the window reads them a page at a time. */
export const trafficMethods = {
  'traffic.listen': takes(ofFeed.extend({ listens: z.boolean() })).returns<null>(),
  /**
   * A row must hold all of `terms`, in either case, and a message's channel must be or match one of `channels`, if
   * there are any. The filter hides older rows, and keeps new ones out.
   */
  'traffic.filter': takes(ofFeed.extend({ terms: texts, channels: texts })).returns<null>(),
  'traffic.clear': takes(ofFeed).returns<null>(),
  'monitor.rows': takes(rows).returns<TrafficPage<CommandRow>>(),
  /** All that was kept of a row, of which a page has only the start. */
  'monitor.row': takes(oneRow).returns<CommandRow>(),
  'pubsub.rows': takes(rows).returns<TrafficPage<MessageRow>>(),
  'pubsub.row': takes(oneRow).returns<MessageRow>(),
  'pubsub.subscriptions': takes(ofSource).returns<Subscriptions>(),
  'pubsub.publish': takes(
    ofSource.extend({ channel: bytes, message: bytes, isSharded: z.boolean() }),
  ).returns<{
    receivers: number
  }>(),
}

export interface TrafficEvents {
  /** Not sent again until the window has read a page, so nothing piles up for one that is hidden or slow. */
  'traffic.changed': { source: string; feed: FeedName }
}
