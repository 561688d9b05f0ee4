import { parseInt64 } from '../../base/int64'
import type { Args } from '../args'

/** Where some of a command's keys are among its arguments. */
export type KeySpec =
  /** A negative `last` counts from the end. */
  | { kind: 'range'; first: number; last: number; step: number }
  /** The argument at `countAt` says how many keys follow it. */
  | { kind: 'counted'; countAt: number; step: number }
  /** After `keyword`, looked for from `from` on: one key, or the first half of what is left. */
  | { kind: 'keyword'; keyword: string; from: number; takes: 'one' | 'half' }
  /** At most one key, whose position only the command's own grammar tells. */
  | { kind: 'found'; find: (args: Args) => number | undefined }

export function keyRange(first: number, last = first, step = 1): KeySpec {
  return { kind: 'range', first, last, step }
}

export function countedKeys(countAt: number, step = 1): KeySpec {
  return { kind: 'counted', countAt, step }
}

export function keysAfter(keyword: string, from: number, takes: 'one' | 'half' = 'one'): KeySpec {
  return { kind: 'keyword', keyword, from, takes }
}

export function keyFoundBy(find: (args: Args) => number | undefined): KeySpec {
  return { kind: 'found', find }
}

/** Undefined when the arguments do not fit the specs. */
export function keyPositions(specs: readonly KeySpec[], args: Args): number[] | undefined {
  const positions: number[] = []
  for (const spec of specs) {
    const [first, last, step] = locate(spec, args)
    if (!(last < args.length)) return undefined
    for (let position = first; position <= last; position += step) positions.push(position)
  }
  return positions
}

function locate(spec: KeySpec, args: Args): [first: number, last: number, step: number] {
  switch (spec.kind) {
    case 'range':
      return [spec.first, spec.last < 0 ? args.length + spec.last : spec.last, spec.step]
    case 'counted': {
      const count = Number(parseInt64(args.at(spec.countAt)))
      return [spec.countAt + 1, count >= 0 ? spec.countAt + 1 + (count - 1) * spec.step : NaN, spec.step]
    }
    case 'found': {
      const position = spec.find(args)
      return position === undefined ? [1, 0, 1] : [position, position, 1]
    }
    case 'keyword': {
      let at = spec.from
      while (at < args.length - 1 && args.keyword(at) !== spec.keyword) at++
      const following = Math.max(args.length - 1 - at, 0)
      return [at + 1, at + (spec.takes === 'one' ? Math.min(following, 1) : following >>> 1), 1]
    }
  }
}
