import type { Bytes } from '../../base/bytes'
import { packElements } from '../../structures/listpack'
import type { Element } from '../../structures/listpack-element'
import { addUint64, offsetFrom, StreamId } from '../../structures/stream/id'
import { DELETED, SAME_FIELDS } from '../../structures/stream/node'
import { damaged } from './fault'
import { PackedListpack } from './packed'

interface RebuiltNode {
  first: StreamId
  last: StreamId
  listpack: Bytes
}

/**
 * Checks a node and packs its live entries anew, based on the first, which must come after `previous`.
 * Its own counts are not believed: old servers left them wrong. Undefined if no entry is live.
 */
export function rebuildNode(
  base: StreamId,
  bytes: Bytes,
  previous: StreamId | undefined,
): RebuiltNode | undefined {
  const packed = new PackedListpack(bytes)
  const nextCount = (): number => {
    const count = packed.nextInteger()
    if (count < 0) throw damaged('a stream node has a negative count')
    return Number(count)
  }
  const elements: Element[] = []
  const copy = (count: number): void => {
    for (let i = 0; i < count; i++) elements.push(packed.next())
  }

  packed.nextInteger()
  packed.nextInteger()
  const sharedFields = nextCount()
  elements.push(0, 0, sharedFields)
  copy(sharedFields + 1)
  if (elements.at(-1) !== 0) throw damaged("a stream node's field names do not end where they should")

  let first: StreamId | undefined
  let live = 0
  while (packed.hasMore) {
    const start = elements.length
    const flags = nextCount()
    const id = new StreamId(
      addUint64(base.ms, packed.nextInteger()),
      addUint64(base.sequence, packed.nextInteger()),
    )
    const origin = first ?? id
    elements.push(flags & SAME_FIELDS, offsetFrom(origin.ms, id.ms), offsetFrom(origin.sequence, id.sequence))
    if (flags & SAME_FIELDS) copy(sharedFields)
    else {
      const ownFields = nextCount()
      elements.push(ownFields)
      copy(ownFields * 2)
    }
    if (nextCount() !== elements.length - start) throw damaged('a stream entry is not as long as it declares')
    if (flags & DELETED) {
      elements.length = start
      continue
    }
    if (previous && !previous.isBefore(id)) throw damaged("a stream's entries are out of order")
    elements.push(elements.length - start)
    first = origin
    previous = id
    live++
  }
  elements[0] = live
  return first && previous && { first, last: previous, listpack: packElements(elements) }
}
