import type { Bytes } from '../../base/bytes'
import type { ReplyWriter } from '../../protocol/reply-writer'
import type { ScoreVisitor, SortedSetValue } from '../../values/sorted-set'
import type { Ranks } from './bounds'

export function replyScore(reply: ReplyWriter, score: number | undefined): void {
  if (score === undefined) reply.null()
  else reply.double(score)
}

export function replyScored(reply: ReplyWriter, member: Bytes, score: number): void {
  reply.bulk(member)
  reply.double(score)
}

/** One item of a list that was opened with `pairs` if it has scores, and with `array` if not. */
export function replyMember(reply: ReplyWriter, member: Bytes, score: number, withScore: boolean): void {
  if (!withScore) return reply.bulk(member)
  reply.pair()
  replyScored(reply, member, score)
}

export function replyRanks(
  reply: ReplyWriter,
  set: SortedSetValue,
  { from, to }: Ranks,
  withScores: boolean,
  reverse = false,
): void {
  if (withScores) reply.pairs(to - from)
  else reply.array(to - from)
  const visit: ScoreVisitor = withScores
    ? (member, score) => replyMember(reply, member, score, true)
    : (member) => reply.bulk(member)
  set.forEach(visit, from, to, reverse)
}
