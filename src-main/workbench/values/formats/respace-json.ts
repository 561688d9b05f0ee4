import { diffArrays } from 'diff'
import { punctuation, tokensOf } from './tokens'

/** Past this many changed tokens, all between the first change and the last is spaced anew. */
const mostEdits = 1000

interface Spaced {
  text: string
  /** The white space in front. */
  gap: string
  /** Of containers around it. */
  depth: number
}

/**
 * `edited` with the white space of `former`: a token that stays, or that takes another's place, keeps what was
 * in front of it, and a new one is spaced as the rest is. Both are valid JSON.
 */
export function respaceJson(edited: string, former: string): string {
  const [before, after] = [spacedTokens(former), spacedTokens(edited)]
  const origins = originsOf(before, after)
  const newGap = styleOf(before)
  const pieces = after.map((token, nth) => {
    if (nth === 0) return before[0]!.gap + token.text
    const origin = origins[nth]!
    const stays = origin > 0 && origins[nth - 1] === origin - 1 && before[origin]!.depth === token.depth
    return (stays ? before[origin]!.gap : newGap(after[nth - 1]!, token)) + token.text
  })
  return pieces.join('') + former.slice(former.trimEnd().length)
}

function spacedTokens(json: string): Spaced[] {
  let [end, depth] = [0, 0]
  return Array.from(tokensOf(json), ({ text, at }) => {
    if (closes(text)) depth--
    const token = { text, gap: json.slice(end, at), depth }
    if (opens(text)) depth++
    end = at + text.length
    return token
  })
}

/** For each token of `after`, the index of the one in `before` that it stands for, or -1. */
function originsOf(before: Spaced[], after: Spaced[]): Int32Array {
  const origins = new Int32Array(after.length).fill(-1)
  const pairAlike = (from: number, to: number, count: number): boolean => {
    for (let nth = 0; nth < count; nth++) {
      if (roleOf(before[from + nth]!) !== roleOf(after[to + nth]!)) return false
      origins[to + nth] = from + nth
    }
    return true
  }
  if (before.length === after.length && pairAlike(0, 0, after.length)) return origins
  origins.fill(-1)

  const shorter = Math.min(before.length, after.length)
  let [head, tail] = [0, 0]
  while (head < shorter && isSame(before[head]!, after[head]!)) head++
  while (head + tail < shorter && isSame(before.at(-1 - tail)!, after.at(-1 - tail)!)) tail++
  pairAlike(0, 0, head)
  pairAlike(before.length - tail, after.length - tail, tail)

  const middleOf = (tokens: Spaced[]): Spaced[] => tokens.slice(head, tokens.length - tail)
  const changes = diffArrays(middleOf(before), middleOf(after), {
    comparator: isSame,
    maxEditLength: mostEdits,
  })
  let [from, to, removedJustNow] = [head, head, 0]
  for (const { added, removed, count } of changes ?? []) {
    if (added) pairAlike(from - removedJustNow, to, Math.min(count, removedJustNow))
    else if (!removed) pairAlike(from, to, count)
    removedJustNow = removed ? count : 0
    if (!added) from += count
    if (!removed) to += count
  }
  return origins
}

function styleOf(tokens: Spaced[]): (previous: Spaced, token: Spaced) => string {
  const gapAfter = (text: string): string | undefined =>
    tokens.find((_, nth) => tokens[nth - 1]?.text === text)?.gap
  const [, lineEnd, indent] = /(\r?\n)([ \t]*)$/.exec(tokens[1]?.gap.slice(-256) ?? '') ?? []
  const beforeColon = tokens.find(({ text }) => text === ':')?.gap ?? ''
  const afterColon = gapAfter(':') ?? ((lineEnd ?? gapAfter(',')) ? ' ' : '')
  const afterComma = gapAfter(',') ?? afterColon

  return (previous, { text, depth }) => {
    if (text === ':') return beforeColon
    if (previous.text === ':') return afterColon
    if (text === ',' || (opens(previous.text) && closes(text))) return ''
    if (lineEnd) return lineEnd + indent!.repeat(depth)
    return previous.text === ',' ? afterComma : ''
  }
}

function isSame(a: Spaced, b: Spaced): boolean {
  return a.text === b.text && a.depth === b.depth
}

function roleOf({ text }: Spaced): string {
  return punctuation.includes(text) ? text : 'scalar'
}

function opens(text: string): boolean {
  return text === '{' || text === '['
}

function closes(text: string): boolean {
  return text === '}' || text === ']'
}
