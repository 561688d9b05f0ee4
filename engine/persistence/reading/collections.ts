import type { Bytes } from '../../base/bytes'
import { parseDouble } from '../../base/double'
import type { Element } from '../../structures/listpack-element'
import type { ListValue } from '../../values/list'
import type { SetValue } from '../../values/set'
import type { SortedSetValue } from '../../values/sorted-set'
import type { Work } from '../work'
import { damaged } from './fault'
import { SetFiller, SortedSetFiller } from './fillers'
import type { Input } from './input'
import { PackedIntset, PackedListpack, readPacked, Ziplist, type PackedForm } from './packed'

export function* readPlainList(input: Input, list: ListValue): Work {
  list.expectNodes()
  for (let left = input.count(); left > 0; left--)
    list.push('tail', [input.stringAtHand() ?? (yield* input.string())])
  list.compact()
}

/** Redis makes a quicklist of it, however short. */
export function readZiplist(input: Input, list: ListValue): Work {
  list.expectNodes()
  return readPackedList(input, list, Ziplist)
}

function readPackedList(input: Input, list: ListValue, form: PackedForm): Work {
  return readPacked(input, form, (packed) => list.push('tail', [packed.nextBytes()]))
}

const NodeKind = { bare: 1, packed: 2 } as const

export function* readListNodes(input: Input, list: ListValue, form: PackedForm): Work {
  const count = input.count()
  for (let i = 0; i < count; i++) {
    const kind = form === Ziplist ? NodeKind.packed : input.unsigned()
    if (i === 0 && (count > 1 || kind === NodeKind.bare)) list.expectNodes()
    if (kind === NodeKind.packed) yield* readPackedList(input, list, form)
    else if (kind === NodeKind.bare) list.push('tail', [yield* input.string()])
    else throw damaged('a list has a node of no known kind')
  }
}

export function* readPlainSet(input: Input, set: SetValue): Work {
  const filler = new SetFiller(set, 'plain')
  for (let left = input.count(); left > 0; left--) filler.add(input.stringAtHand() ?? (yield* input.string()))
  filler.finish()
}

export function* readPackedSet(input: Input, set: SetValue, layout: 'packed' | 'intset'): Work {
  const filler = new SetFiller(set, layout)
  const form = layout === 'intset' ? PackedIntset : PackedListpack
  yield* readPacked(input, form, (packed) => filler.add(packed.nextBytes()))
  filler.finish()
}

export function* readPlainSortedSet(input: Input, set: SortedSetValue, scores: 'text' | 'binary'): Work {
  const count = input.count()
  const filler = new SortedSetFiller(set, 'plain', Math.min(count, input.believableCount))
  for (let left = count; left > 0; left--) {
    const member = input.stringAtHand() ?? (yield* input.string())
    filler.add([member, toScore(scores === 'text' ? readTextScore(input) : input.double())])
  }
  filler.finish()
}

export function* readPackedSortedSet(input: Input, set: SortedSetValue, form: PackedForm): Work {
  const filler = new SortedSetFiller(set, 'packed')
  yield* readPacked(input, form, (packed) => filler.add([packed.nextBytes(), toScore(packed.next())]))
  filler.finish()
}

/** Lengths that stand for a score. */
const SPECIAL_SCORES = new Map([
  [253, NaN],
  [254, Infinity],
  [255, -Infinity],
])

function readTextScore(input: Input): Bytes | number {
  const length = input.byte()
  return SPECIAL_SCORES.get(length) ?? input.fixed(length)
}

function toScore(element: Element): number {
  const score = typeof element === 'object' ? (parseDouble(element) ?? NaN) : Number(element)
  if (Number.isNaN(score)) throw damaged('a score is not a number')
  return score
}
