import { Bytes } from '../../base/bytes'
import { NO_POSITION } from '../../structures/listpack'
import { contentSizeAt } from '../../structures/listpack-element'
import type { StreamNode } from '../../structures/stream/node'

/** After an element of one of these sizes, Redis 8.8 and Valkey 9 have a back-length one byte shorter than older servers. */
const DISPUTED_SIZES = [2 ** 14 - 1, 2 ** 21 - 1, 2 ** 28 - 1] as const
const WIDE_START = Buffer.of(0x00, 0xff)

/** Where each of those back-lengths starts. */
function disputedOffsets({ listpack }: StreamNode): number[] {
  const { buffer, start, length } = listpack.bytes
  const offsets: number[] = []
  if (length < DISPUTED_SIZES[0]) return offsets
  for (let position = listpack.first; position !== NO_POSITION; position = listpack.next(position)) {
    const size = contentSizeAt(buffer, start + position)
    if (DISPUTED_SIZES.includes(size)) offsets.push(position + size)
  }
  return offsets
}

export function hasDisputedElement(node: StreamNode): boolean {
  return disputedOffsets(node).length > 0
}

/** The node's listpack as the older servers have it: `00 FF` in the place of each such back-length's `7F`. */
export function widenedListpack(node: StreamNode): Bytes {
  const narrow = node.listpack.bytes.view()
  const pieces: Buffer[] = []
  let from = 0
  for (const offset of disputedOffsets(node)) {
    pieces.push(narrow.subarray(from, offset), WIDE_START)
    from = offset + 1
  }
  const wide = Buffer.concat([...pieces, narrow.subarray(from)])
  wide.writeUInt32LE(wide.length)
  return Bytes.wrap(wide)
}
