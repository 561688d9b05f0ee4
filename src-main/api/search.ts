import { z } from 'zod'
import { bytes, databaseRef, rowRange, type Excerpt, type KeyType, type Page } from './common'
import { keyFilter } from './keys'
import { takes } from './method'
import { job } from './snapshots'

const searchQuery = databaseRef.extend({
  /** Null for every database. */
  db: databaseRef.shape.db.nullable(),
  /** Stands for itself. */
  text: bytes,
  matchCase: z.boolean(),
  filter: keyFilter,
})
export type SearchQuery = z.infer<typeof searchQuery>

/** Where in its key a match is. */
export type MatchPlace =
  | { in: 'string'; offset: number }
  | { in: 'element'; index: number }
  | { in: 'member' | 'field' }
  | { in: 'value'; field: Excerpt }
  | { in: 'entry-field'; id: string }
  | { in: 'entry-value'; id: string; field: Excerpt }

export interface MarkedExcerpt {
  bytes: Uint8Array
  /** The offsets at which a match starts and ends, in turn. */
  marks: number[]
  isCutBefore: boolean
  isCutAfter: boolean
}

/** One string, element, member, field or value, however often the text is in it. */
export interface SearchMatch {
  /** Its place among the results. */
  serial: number
  db: number
  key: Uint8Array
  type: KeyType
  place: MatchPlace
  excerpt: MarkedExcerpt
}

export interface SearchTally {
  /** Keys that were looked into, and those of them that match. */
  searched: number
  matching: number
  /** Keys that have more than `mostPerKey` matches, of which the rest are left out. */
  crowded: number
  mostPerKey: number
  /** Keys of a type that no command here can read. */
  opaque: number
  /** Keys of a server that this user may not read, that have just gone, or whose items are too large. */
  unreadable: number
}

export const searchMethods = {
  /** Replaces the window's results. They can be asked for while it runs, and stay if it is cancelled. */
  'search.run': takes(searchQuery.extend({ job })).returns<'complete' | 'full'>(),
  'search.matches': takes(z.object({ range: rowRange })).returns<
    Page<SearchMatch> & { tally: SearchTally }
  >(),
}
