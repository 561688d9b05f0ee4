import { setImmediate as yieldToApps } from 'node:timers/promises'
import { ScanCensus } from '../../../engine'
import type { OpenKey, Size } from './open-key'

/** About a millisecond's worth. */
const namesInSlice = 100_000
/** The checkpoints are all made in one go. */
const mostStretchBits = 14

/** A place in a scan, and the share of the names that come before it. */
export interface Checkpoint {
  cursor: string
  share: number
}

/** Checkpoints a batch or a few apart through a whole hash or set. Null unless it is a hash table in this process. */
export async function checkpointsByCensus(
  key: OpenKey,
  { length, batch }: Size,
): Promise<Checkpoint[] | null> {
  const census = new ScanCensus(Math.min(mostStretchBits, Math.ceil(Math.log2(length / batch))))
  const parts = Math.ceil(length / namesInSlice)
  for (let part = 0; part < parts; part++) {
    if (part > 0) await yieldToApps()
    const wasCounted = await key.lookInside(({ table }) => {
      table?.addTo(census, part, parts)
      return table !== undefined
    })
    if (!wasCounted) return null
  }
  const { stretches } = census
  const counted = stretches.reduce((sum, { count }) => sum + count, 0)
  let before = 0
  return stretches.map(({ cursor, count }) => {
    const share = before / Math.max(1, counted)
    before += count
    return { cursor: String(cursor), share }
  })
}
