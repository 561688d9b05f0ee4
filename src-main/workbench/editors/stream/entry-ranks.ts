import { StreamId, toUint64, type Inside } from '../../../../engine'
import type { EntryAnchor } from '../../../api/editors/stream'
import type { PageStart } from './id-index'
import { idToNumber } from './stream-ids'

/** Where a page begins in a stream of this process: row `start`, moved along with `anchor`. */
export function startOfEntries(
  { ranks }: Inside,
  newestFirst: boolean,
  start: number,
  anchor: EntryAnchor,
): PageStart | undefined {
  if (!ranks) return undefined
  const total = ranks.length
  if (anchor) {
    const number = idToNumber(anchor.id)
    const id = new StreamId(toUint64(number >> 64n), toUint64(BigInt.asUintN(64, number)))
    const newer = (): number => (id.next ? total - ranks.countBefore(id.next) : 0)
    start = Math.max(0, start + (newestFirst ? newer() : ranks.countBefore(id)) - anchor.index)
  }
  return { total, start, id: ranks.idAt(newestFirst ? total - 1 - start : start)?.toString() }
}
