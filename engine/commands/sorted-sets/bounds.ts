import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { parseLooseDouble } from '../../base/double'
import type { SortedSetValue } from '../../values/sorted-set'
import type { Args } from '../args'
import { clampRange } from '../index-range'

const notScoreBound = new CommandError('ERR min or max is not a float')
const notMemberBound = new CommandError('ERR min or max not valid string range item')

const EXCLUSIVE = 0x28
const INCLUSIVE = 0x5b
const PLUS = 0x2b
const MINUS = 0x2d

export type RangeKind = 'rank' | 'score' | 'lex'

/** The ranks from `from` up to but not including `to`. All of them exist, and `from <= to`. */
export interface Ranks {
  from: number
  to: number
}

/** A parsed range: every kind comes down to ranks once the set is known. */
export type Range = (set: SortedSetValue) => Ranks

/** How many members come before one end of a range. */
type Bound = (set: SortedSetValue) => number

/** Reads the arguments at `index` and after it. In reverse, they start from the highest member. */
export function parseRange(args: Args, index: number, kind: RangeKind, reverse = false): Range {
  if (kind === 'rank') return rankRange(args.integer(index), args.integer(index + 1), reverse)
  const parseBound = kind === 'score' ? parseScoreBound : parseMemberBound
  const lower = parseBound(args.at(reverse ? index + 1 : index), false)
  const upper = parseBound(args.at(reverse ? index : index + 1), true)
  return (set) => {
    const from = lower(set)
    return { from, to: Math.max(from, upper(set)) }
  }
}

/** Skips `offset` ranks and keeps at most `count`, or all if that is negative. */
export function limitRanks({ from, to }: Ranks, offset: number, count: number, reverse: boolean): Ranks {
  if (offset < 0 || offset >= to - from) return { from, to: from }
  const kept = Math.min(to - from - offset, count < 0 ? Infinity : count)
  const first = reverse ? to - offset - kept : from + offset
  return { from: first, to: first + kept }
}

function rankRange(start: number, stop: number, reverse: boolean): Range {
  return ({ length }) => {
    const { index, count } = clampRange(start, stop, length)
    return limitRanks({ from: 0, to: length }, index, count, reverse)
  }
}

function parseScoreBound(text: Bytes, isUpper: boolean): Bound {
  const exclusive = text.length > 0 && text.at(0) === EXCLUSIVE
  const score = parseLooseDouble(exclusive ? text.slice(1) : text)
  if (score === undefined) throw notScoreBound
  return (set) => set.countBelowScore(score, isUpper !== exclusive)
}

function parseMemberBound(text: Bytes, isUpper: boolean): Bound {
  const marker = text.length > 0 ? text.at(0) : undefined
  if (marker === EXCLUSIVE || marker === INCLUSIVE)
    return (set) => set.countBelowMember(text.slice(1), isUpper === (marker === INCLUSIVE))
  const standsAlone = text.length === 1 || text.at(1) === 0
  if (!standsAlone || (marker !== PLUS && marker !== MINUS)) throw notMemberBound
  return (set) => (marker === PLUS ? set.length : 0)
}
