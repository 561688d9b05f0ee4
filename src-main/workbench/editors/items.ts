import { createHash } from 'node:crypto'
import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { Excerpt, RowRange } from '../../api/common'
import type { Item } from '../../api/editors/value'
import type { Answer } from '../../sources/source'
import type { Size } from './open-key'

/** More than a cell has room for. */
export const excerptBytes = 256

export function toExcerpt(bytes: Buffer, most = excerptBytes): Excerpt {
  // A copy, or the excerpt would keep the whole reply alive.
  return { head: new Uint8Array(bytes.subarray(0, most)), length: bytes.length }
}

export function toItem(bytes: Buffer): Item {
  const excerpt = toExcerpt(bytes)
  return bytes.length > excerptBytes ? { ...excerpt, digest: digestOf(bytes) } : excerpt
}

export function isItem(bytes: Buffer, { head, length, digest }: Item): boolean {
  return bytes.length === length && (digest === undefined ? bytes.equals(head) : digestOf(bytes) === digest)
}

function digestOf(bytes: Buffer): string {
  return createHash('sha256').update(bytes).digest('base64')
}

/** `[a, 1, b, 2]` as `[[a, 1], [b, 2]]`. */
export function pairsOf<Value>(flat: Value[]): [Value, Value][] {
  return Array.from({ length: flat.length / 2 }, (_, nth) => [flat[2 * nth]!, flat[2 * nth + 1]!])
}

/** One of XINFO's maps. */
export function toInfo(flat: Answer[]): Record<string, Buffer | number | bigint | null> {
  return Object.fromEntries(pairsOf(flat)) as ReturnType<typeof toInfo>
}

export function rowsIn<Row>(rows: Row[], { start, count }: RowRange): Row[] {
  return rows.slice(start, start + count)
}

/** Reads the rows of `range` that exist, a batch at a time. `last` is inclusive, as in LRANGE. */
export async function readByIndex<Row>(
  { start, count }: RowRange,
  { length, batch }: Size,
  read: (first: number, last: number) => Promise<Row[]>,
): Promise<Row[]> {
  const rows: Row[] = []
  const end = Math.min(length, start + count)
  for (let first = start; first < end; first += batch) {
    if (first > start) await yieldToApps()
    rows.push(...(await read(first, Math.min(end, first + batch) - 1)))
  }
  return rows
}

/** For rows that were read in several steps, between which one may have moved. */
export function withoutRepeats<Row>(rows: Row[], itemOf: (row: Row) => Item): Row[] {
  const identity = ({ head, digest }: Item): string => digest ?? Buffer.from(head).toString('hex')
  return [...new Map(rows.map((row) => [identity(itemOf(row)), row])).values()]
}
