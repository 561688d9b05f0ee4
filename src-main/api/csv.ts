import { z } from 'zod'
import { bytes, keyRef } from './common'
import { filterScope, ranking } from './editors/collections'
import { entryId } from './editors/value'
import { takes } from './method'
import { job } from './snapshots'

/** One of a key's grids, with what narrows and orders its rows. */
const grid = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('fields'), filter: bytes, scope: filterScope }),
  z.object({ kind: z.literal('members'), filter: bytes }),
  z.object({ kind: z.literal('elements'), filter: bytes.optional() }),
  z.object({ kind: z.literal('leaderboard'), ranking }),
  z.object({ kind: z.literal('entries'), newestFirst: z.boolean() }),
  z.object({ kind: z.literal('entry'), id: entryId }),
  z.object({ kind: z.literal('groups') }),
  z.object({ kind: z.literal('consumers'), group: bytes }),
  z.object({ kind: z.literal('pending'), group: bytes }),
])
export type KeyGrid = z.infer<typeof grid>

export interface CsvExport {
  rows: number
  /** The key was written while its rows were read, so they are not of one moment. */
  changedMeanwhile: boolean
}

const type = z.enum(['hash', 'list', 'set', 'zset'])
export type CsvType = z.infer<typeof type>

/** How a file is laid out. */
const layout = z.object({
  /** Empty where each line is one cell. */
  separator: z.string().max(1),
  /** Lines above it are a title. From 1. */
  firstLine: z.int().positive(),
  header: z.boolean(),
  /** A last row that is labelled as a total is left out. */
  dropTotal: z.boolean(),
  /** Spaces around a cell are no part of it. */
  trim: z.boolean(),
  /** Undoes what an export does to keep cells harmless: `\xfe` for a byte, `'` before a formula. */
  unescape: z.boolean(),
  /** Null leaves it to the scores themselves. */
  decimalMark: z.enum(['.', ',']).nullable(),
})
export type CsvLayout = z.infer<typeof layout>

/** Counted from 0. `name` is the field, member or element; `value` is a field's value or a member's score. */
const columns = z.object({
  name: z.int().nonnegative(),
  value: z.int().nonnegative(),
  expiry: z.int().nonnegative().nullable(),
})
export type CsvColumns = z.infer<typeof columns>

export interface CsvSample {
  layout: CsvLayout
  /** From the header, or "Column 1" and so on. */
  titles: string[]
  /** The first few, with long cells cut. */
  rows: { line: number; cells: string[] }[]
  likelyColumns: Record<CsvType, CsvColumns>
  likelyType: CsvType
}

const csvImport = keyRef.extend({ job, file: z.string(), type, layout, columns, replace: z.boolean() })
export type CsvImport = z.infer<typeof csvImport>

export interface CsvEffect {
  /** Elements, or distinct fields or members, to be written. */
  items: number
  /** Rows whose name comes again further down. The last one counts. */
  repeated: number
  /** The line of a last row that is labelled as a total. */
  totalLine: number | null
  /** Fields left out because their time has passed. */
  expired: number
  /** The key's length before. */
  held: number
  /** Fields or members that the key has already. */
  overlapping: number
}

export const csvMethods = {
  'csv.export': takes(keyRef.extend({ job, file: z.string(), grid })).returns<CsvExport>(),
  /** What `layout` leaves unsaid is worked out from the file. */
  'csv.sample': takes(z.object({ file: z.string(), layout: layout.partial() })).returns<CsvSample>(),
  /** Reads all of the file as an import would, and writes nothing. */
  'csv.rehearse': takes(csvImport).returns<CsvEffect>(),
  'csv.import': takes(csvImport).returns<CsvEffect>(),
}
