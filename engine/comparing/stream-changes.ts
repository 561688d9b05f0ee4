import { Bytes } from '../base/bytes'
import type { ConsumerGroup } from '../structures/stream/group'
import type { StreamId } from '../structures/stream/id'
import type { Stream } from '../structures/stream/stream'
import type { ElementChanges } from './element-change'

/** Times of reading and delivery are left out, and so are the counters that older formats do not hold. */
export function* streamChanges(a: Stream, b: Stream): ElementChanges {
  for (const [first, second] of merged(a.log.range(), b.log.range(), byId)) {
    const [before, after] = [first?.fields, second?.fields]
    if (before && before.length === after?.length && before.every((word, at) => word.equals(after[at]!)))
      yield
    else {
      const name = (first ?? second)!.id.toString()
      yield {
        part: 'entry',
        name,
        before: before && describeFields(before),
        after: after && describeFields(after),
      }
    }
  }
  // An empty stream stands in for one that is not there, and has no last ID to speak of.
  const [wasLast, isLast] = [a, b].map(({ lastId }) => (lastId.isZero ? undefined : lastId.toString()))
  if (wasLast !== isLast) {
    yield { part: 'last ID', name: '', before: wasLast, after: isLast }
  }
  for (const [before, after] of merged(a.groups.values(), b.groups.values(), byName)) {
    const { name } = (before ?? after)!
    const [was, is] = [before, after].map((group) => group && describePlace(group.lastDeliveredId.toString()))
    yield was === is ? undefined : { part: 'group', name, before: was, after: is }
    if (before && after) yield* groupChanges(before, after)
  }
}

function* groupChanges(a: ConsumerGroup, b: ConsumerGroup): ElementChanges {
  for (const [before, after] of merged(a.consumers.values(), b.consumers.values(), byName)) {
    const name = `${a.name} ${(before ?? after)!.name}`
    yield before && after ? undefined : { part: 'consumer', name, before: before && '', after: after && '' }
  }
  for (const [first, second] of merged(a.pending(), b.pending(), byId)) {
    const name = `${a.name} ${(first ?? second)!.id.toString()}`
    const [before, after] = [first, second].map(
      (pending) => pending && describePending(pending.owner?.name, pending.deliveries.toString()),
    )
    yield before === after ? undefined : { part: 'pending', name, before, after }
  }
}

const byId = (a: { id: StreamId }, b: { id: StreamId }): boolean => a.id.isBefore(b.id)
const byName = (a: { name: string }, b: { name: string }): boolean => a.name < b.name

/** Pairs off two ordered sequences. */
function* merged<Item>(
  first: Iterator<Item, undefined>,
  second: Iterator<Item, undefined>,
  isBefore: (a: Item, b: Item) => boolean,
): Generator<[Item | undefined, Item | undefined]> {
  let [a, b] = [first.next().value, second.next().value]
  while (a || b) {
    const takesA = a && !(b && isBefore(b, a))
    const takesB = b && !(a && isBefore(a, b))
    yield [takesA ? a : undefined, takesB ? b : undefined]
    if (takesA) a = first.next().value
    if (takesB) b = second.next().value
  }
}

const [NAME_END, FIELD_END] = [Buffer.from(': '), Buffer.from(', ')]

/** As `name: value, name: value`. */
export function describeFields(words: Bytes[]): Bytes {
  const pieces = words.flatMap((word, at) => [word.view(), at % 2 === 0 ? NAME_END : FIELD_END])
  return Bytes.wrap(Buffer.concat(pieces.slice(0, -1)))
}

export function describePlace(lastDeliveredId: string): string {
  return `delivered up to ${lastDeliveredId}`
}

export function describePending(owner: string | undefined, deliveries: string): string {
  return `${owner === undefined ? 'released' : `held by ${owner}`}, delivery ${deliveries}`
}
