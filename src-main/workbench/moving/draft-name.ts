import { randomBytes } from 'node:crypto'
import { SLOT_COUNT, slotOfKey } from '../../sources/remote/slots'

let tagsBySlot: string[] | undefined

/**
 * A name that no key has, to build a value under until it is whole. It starts as the key's own does, which is what
 * a user's rights go by, and in a cluster it shares the key's slot, so that it can be renamed.
 */
export function draftNameFor(key: Buffer, isCluster: boolean): Buffer {
  const slot = slotOfKey(key)
  const ending = Buffer.from(
    `:keyglass-${randomBytes(8).toString('hex')}${isCluster ? `{${tagOf(slot)}}` : ''}`,
  )
  const name = Buffer.concat([key, ending])
  if (!isCluster || slotOfKey(name) === slot) return name
  // A brace that opens no tag in the key has spoilt the one at the end.
  return Buffer.concat([key.subarray(0, key.indexOf('{')), ending])
}

function tagOf(slot: number): string {
  if (!tagsBySlot) {
    tagsBySlot = new Array<string>(SLOT_COUNT)
    for (let number = 0, missing = SLOT_COUNT; missing > 0; number++) {
      const found = slotOfKey(Buffer.from(String(number)))
      if (tagsBySlot[found] === undefined) missing--
      tagsBySlot[found] ??= String(number)
    }
  }
  return tagsBySlot[slot]!
}
