import { printScaled } from '../../base/double'
import type { ReplyWriter } from '../../protocol/reply-writer'
import type { Position } from '../../structures/geohash'

export function replyPosition(reply: ReplyWriter, { longitude, latitude }: Position): void {
  reply.array(2)
  reply.double(longitude)
  reply.double(latitude)
}

/** With four decimals, and as text even in RESP3. */
export function replyDistance(reply: ReplyWriter, distance: number): void {
  const units = distance * 1e4
  const rounded = Math.round(units)
  // Redis rounds this product, and takes a half to the even side.
  reply.bulk(printScaled(rounded - units === 0.5 ? rounded - (rounded % 2) : rounded, 4))
}
