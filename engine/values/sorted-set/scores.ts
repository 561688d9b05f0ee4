import type { Bytes } from '../../base/bytes'

export type ScoredMember = readonly [member: Bytes, score: number]

/** `member` is good until the sorted set next changes, which the visitor must not do. */
export type ScoreVisitor = (member: Bytes, score: number) => void

/** As `ScoreVisitor`, and returns whether to go on. */
export type ScoreWalker = (member: Bytes, score: number) => boolean

/** Picks a member's score from the one it has, if any. Undefined leaves the member as it is, or absent. */
export type ScoreUpdate = (current: number | undefined) => number | undefined

/** What both encodings of a sorted set can do. Ranks count from 0, and those passed in must exist. */
export interface Scores {
  readonly length: number
  readonly byteSize: number
  scoreOf(member: Bytes): number | undefined
  rankOf(member: Bytes): number | undefined
  countBelowScore(score: number, orEqual: boolean): number
  countBelowMember(member: Bytes, orEqual: boolean): number
  /** Visits `count` members, starting at `rank` and going up or down. */
  walk(rank: number, count: number, direction: 1 | -1, visit: ScoreVisitor): void
  /** Visits members upwards, from the first whose score is not below this one. */
  walkFrom(score: number, visit: ScoreWalker): void
  remove(member: Bytes): boolean
  removeRange(rank: number, count: number): void
  release(): void
}
