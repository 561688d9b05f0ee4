import { z } from 'zod'
import { bytes, keyRef, rowRange, type Excerpt, type Page } from './common'
import { takes } from './method'

export type PieceRole =
  | 'totalBytes'
  | 'entryCount'
  | 'width'
  | 'end'
  | 'element'
  | 'member'
  | 'score'
  | 'field'
  | 'value'
  | 'expiry'
  | 'liveCount'
  | 'deletedCount'
  | 'fieldCount'
  | 'masterEnd'
  | 'flags'
  | 'msOffset'
  | 'sequenceOffset'
  | 'backCount'

/** An entry of a listpack or an intset, a word of its header, or its end mark. */
export interface PieceRow {
  number: number
  offset: number
  bytes: number
  role: PieceRole
  /** Such as `str6` or `int16`. Null for what is no entry. */
  encoding: string | null
  value: Excerpt
}

/** `frame` is the header and the end mark. */
export type BytePart = 'frame' | 'encoding' | 'data' | 'backLength'

export interface HexRow {
  offset: number
  bytes: { value: number; part: BytePart; piece: number }[]
}

export interface BlockOverview {
  kind: 'listpack' | 'intset'
  bytes: number
  entries: number
  firstRows: HexRow[]
  /** The bytes of each of an intset's integers. */
  width: number | null
}

export interface NodeRow {
  number: number
  /** The index of a list's first element here, or the ID from which a stream's entries here count. */
  first: string
  count: number
  deleted: number
  listpackBytes: number
  compressedBytes: number | null
}

export interface ChainOverview {
  kind: 'quicklist' | 'stream'
  nodes: number
  firstNodes: NodeRow[]
}

export interface SlotRow {
  /** During a resize, 0 is the old array and 1 the new. */
  array: number
  slot: number
  /** A `moved` entry is a stale copy of one that is in the new array by now. */
  entry: { name: Excerpt; home: number; probes: number } | 'moved' | null
}

export interface TableOverview {
  entries: number
  /** The slots of each array. */
  arrays: number[]
  movedSlots: number
  /** The entries found with 1, 2, 3… probes; the last counts longer ones too. A large table's add up to a part. */
  probeCounts: number[]
  meanProbes: number
  mostProbes: number
  firstSlots: SlotRow[]
}

export interface TowerRow {
  /** The head's is -1. */
  rank: number
  member: Excerpt
  score: string
  /** From the lowest level up: how many ranks each link advances, or null where it leads nowhere. */
  spans: (number | null)[]
}

export interface SearchPath {
  rank: number
  /** In order: the head, each tower that the search met, and the neighbours of the one sought. */
  towers: TowerRow[]
  /** Each link that the search looked along, from rank to rank. The spans of those taken add up to `rank`. */
  steps: { level: number; from: number; to: number; taken: boolean }[]
}

export interface SkiplistOverview {
  members: number
  levels: number
  firstHeights: number[]
}

export interface StringPart {
  role: 'header' | 'name' | 'integer' | 'text' | 'length' | 'unused'
  bytes: number
}

/** Has the structures that hold the value. A large sorted set has two. */
export interface InsideOverview {
  allocations?: StringPart[][]
  block?: BlockOverview
  chain?: ChainOverview
  table?: TableOverview
  skiplist?: SkiplistOverview
}

const rowsOfKey = keyRef.extend({ range: rowRange })
/** `node` picks one listpack of a long list or of a stream. */
const rowsOfBlock = rowsOfKey.extend({ node: z.int().nonnegative().nullable() })

/** A page is empty where the key has no such structure, or has it no longer. */
export const insideMethods = {
  /** Null where the source cannot show its structures. */
  'inside.overview': takes(keyRef).returns<InsideOverview | null>(),
  'inside.pieces': takes(rowsOfBlock).returns<Page<PieceRow>>(),
  /** In rows of 16. */
  'inside.bytes': takes(rowsOfBlock).returns<Page<HexRow>>(),
  'inside.nodes': takes(rowsOfKey).returns<Page<NodeRow>>(),
  'inside.slots': takes(rowsOfKey).returns<Page<SlotRow>>(),
  'inside.towers': takes(rowsOfKey).returns<Page<TowerRow>>(),
  /** To a member, or to whichever has this rank. Null if there is none. */
  'inside.searchPath': takes(
    keyRef.extend({ to: z.union([bytes, z.int().nonnegative()]) }),
  ).returns<SearchPath | null>(),
}
