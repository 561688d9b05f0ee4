import type { ReplyWriter } from '../../protocol/reply-writer'
import type { Position } from '../../structures/geohash'

export function replyPosition(reply: ReplyWriter, { longitude, latitude }: Position): void {
  reply.array(2)
  reply.double(longitude)
  reply.double(latitude)
}

/** With four decimals, and as text even in RESP3. */
export function replyDistance(reply: ReplyWriter, distance: number): void {
  reply.text(distance.toFixed(4))
}
