import { z } from 'zod'
import { bytes, keyRef, type Excerpt, type Page } from '../common'
import { expiry } from '../keys'
import { takes } from '../method'
import { item, listPosition, pageRequest, type Item } from './value'

const listRow = listPosition.extend({ value: item })
export type ListRow = z.infer<typeof listRow>

const end = z.enum(['head', 'tail'])
export type ListEnd = z.infer<typeof end>

const count = z.int().nonnegative()

/** How many of `length` elements go at each end. `layouts` are as in `listPosition`, counted from either end. */
const listTrim = z.object({ head: count, tail: count, length: count, layouts: z.record(end, z.string()) })
export type ListTrim = z.infer<typeof listTrim>

/** A page of a hash, a set or a list. `total` counts the matches. */
export interface FilteredPage<Row> extends Page<Row> {
  /** Of the whole collection. */
  length: number
  /** More matches may turn up. */
  searching: boolean
  /** Set while asking again, after this many milliseconds, would bring a better answer. */
  askAgainIn: number | null
}

export interface HashRow {
  field: Item
  /** The head of a very long value is empty. */
  value: Excerpt
  /** `remaining` is by the source's clock. Both are milliseconds. */
  expiry: { at: number; remaining: number } | null
}

export interface RankedRow {
  /** From 1, in the direction asked for, among all members. */
  rank: number
  member: Item
  score: string
}

export interface RankedPage extends Page<RankedRow> {
  length: number
  /** The least and the greatest finite score in the range. */
  extent: { low: number; high: number } | null
}

/** Plain text that a row must contain, in either ASCII case. */
const filteredRequest = pageRequest.extend({ filter: bytes.default(new Uint8Array()) })

/** The page moves along with `anchor`: the row that was at `index` when there were `total` rows. */
const namesRequest = filteredRequest.extend({
  anchor: z.object({ index: z.int().nonnegative(), total: z.int().positive() }).nullable().default(null),
})
export type NamesRequest = z.infer<typeof namesRequest>

/** Where in a hash the filter looks. */
export const filterScope = z.enum(['names', 'values', 'both']).default('names')
export type FilterScope = z.infer<typeof filterScope>

/** The rows that are selected in a grid. */
export function selection<Row extends z.ZodType>(row: Row): z.ZodArray<Row> {
  return z.array(row).min(1).max(5000)
}

const overwrite = z.boolean().default(false)

/** An empty bound is no bound; `(` before a score leaves that score out. */
export const ranking = z.object({ descending: z.boolean(), min: z.string(), max: z.string() })
export type Ranking = z.infer<typeof ranking>

export const collectionMethods = {
  'list.page': takes(filteredRequest).returns<FilteredPage<ListRow>>(),
  /** These two return the new element's index. */
  'list.push': takes(keyRef.extend({ end, value: bytes })).returns<number>(),
  'list.insert': takes(
    keyRef.extend({ row: listRow, side: z.enum(['before', 'after']), value: bytes }),
  ).returns<number>(),
  /** Takes whatever is at that end by now, and returns it. */
  'list.pop': takes(keyRef.extend({ end })).returns<Excerpt>(),
  /** All or none. */
  'list.delete': takes(keyRef.extend({ rows: selection(listRow) })).returns<null>(),
  /** What would go if `start` to `stop` were kept, as LTRIM reads them. */
  'list.planTrim': takes(keyRef.extend({ start: z.int(), stop: z.int() })).returns<ListTrim>(),
  'list.trim': takes(keyRef.extend({ trim: listTrim })).returns<null>(),

  'set.page': takes(namesRequest).returns<FilteredPage<Item>>(),
  'set.add': takes(keyRef.extend({ member: bytes })).returns<null>(),
  'set.delete': takes(keyRef.extend({ members: selection(item) })).returns<null>(),

  /** `expiriesLacking` says why a server's fields show no expiries. */
  'hash.page': takes(namesRequest.extend({ scope: filterScope })).returns<
    FilteredPage<HashRow> & { expiriesLacking: string | null }
  >(),
  'hash.add': takes(keyRef.extend({ field: bytes, value: bytes, overwrite })).returns<null>(),
  'hash.delete': takes(keyRef.extend({ fields: selection(item) })).returns<null>(),
  /** `seen` is the time at which the field was to expire. */
  'hash.expire': takes(
    keyRef.extend({
      field: item,
      seen: z.number().nullable(),
      expiry: expiry.nullable(),
    }),
  ).returns<null>(),

  /** The page moves along with `anchor`, a row that was at `index`, unless its own score has changed. */
  'zset.page': takes(
    pageRequest.extend({
      ranking,
      anchor: z.object({ index: z.int().nonnegative(), member: item, score: z.string() }).nullable(),
    }),
  ).returns<RankedPage>(),
  /** Null for no such member. `index` is its row, or null if its score is outside the range. */
  'zset.find': takes(keyRef.extend({ ranking, member: bytes })).returns<{
    rank: number
    score: string
    index: number | null
  } | null>(),
  'zset.add': takes(keyRef.extend({ member: bytes, score: z.string(), overwrite })).returns<null>(),
  'zset.setScore': takes(
    keyRef.extend({ member: item, seen: z.string(), score: z.string() }),
  ).returns<null>(),
  /** Adds to whatever the score is by now, and returns the sum. */
  'zset.increment': takes(keyRef.extend({ member: item, by: z.string() })).returns<string>(),
  'zset.delete': takes(keyRef.extend({ members: selection(item) })).returns<null>(),
}
