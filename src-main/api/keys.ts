import { z } from 'zod'
import {
  bytes,
  databaseRef,
  keyRef,
  keyTypes,
  rowRange,
  type Excerpt,
  type KeyRef,
  type OpaqueType,
  type Page,
  type ShownType,
} from './common'
import { takes } from './method'

export interface KeyDescription {
  type: ShownType
  /** Elements, or the bytes of a string. Null for an opaque type. */
  length: number | null
  /** Null where a server will not tell. */
  memoryBytes: number | null
  /** `remaining` is by the source's clock, which need not agree with the window's. Both are milliseconds. */
  expiry: { at: number; remaining: number } | null
}

/** In milliseconds: from now, or as a Unix time. */
export const expiry = z.union([z.object({ after: z.int().positive() }), z.object({ at: z.int() })])
export type Expiry = z.infer<typeof expiry>

const firstContent = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['string', 'list', 'set']), value: bytes }),
  z.object({ type: z.literal('zset'), value: bytes, score: z.string() }),
  z.object({ type: z.enum(['hash', 'stream']), value: bytes, field: bytes }),
])
export type FirstContent = z.infer<typeof firstContent>

export const keyMethods = {
  /** `key.changed` is sent for the key until this window watches another, or null. */
  'key.watch': takes(keyRef.nullable()).returns<null>(),
  /** For a server: looks at the watched key, and sends `key.changed` if need be. */
  'key.poll': takes(z.null()).returns<null>(),
  /** Why the source cannot run a command such as `MEMORY USAGE`, or null if nothing is known against it. */
  'source.lacks': takes(z.object({ source: z.string(), command: z.string().max(64) })).returns<
    string | null
  >(),
  /** Null when there is no such key. */
  'key.describe': takes(keyRef).returns<KeyDescription | null>(),
  /** Never overwrites. */
  'key.create': takes(keyRef.extend({ content: firstContent, expiry: expiry.nullable() })).returns<null>(),
  'key.rename': takes(keyRef.extend({ to: bytes, overwrite: z.boolean() })).returns<null>(),
  /** Null removes the expiry. A time that has passed is refused. */
  'key.setExpiry': takes(keyRef.extend({ expiry: expiry.nullable() })).returns<null>(),
  'key.delete': takes(keyRef).returns<null>(),
  /** With its expiry. */
  'key.duplicate': takes(
    keyRef.extend({ to: keyRef.omit({ source: true }), overwrite: z.boolean() }),
  ).returns<null>(),
  /** As lines for redis-cli, or as one line of a JSON Lines export. `text` is null past `limit` bytes. */
  'key.asText': takes(keyRef.extend({ format: z.enum(['commands', 'json']) })).returns<{
    text: string | null
    limit: number
  }>(),
  'database.size': takes(databaseRef).returns<number>(),
  'database.flush': takes(databaseRef).returns<null>(),
  /** Those that some key has. For a server, those that one could have. */
  'database.opaqueTypes': takes(databaseRef).returns<OpaqueType[]>(),
}

export const keyFilter = z.object({
  /** A part of the name, or with `glob` a pattern for all of it. Empty lets every name through. */
  text: bytes.refine((text) => text.length <= 4096, 'a filter can be 4,096 bytes long at most'),
  glob: z.boolean(),
  type: z.enum([...keyTypes, 'json', 'array', 'vectorset', 'module']).nullable(),
})
export type KeyFilter = z.infer<typeof keyFilter>

const keyOrder = z.object({ by: z.enum(['name', 'size', 'ttl', 'idle']), descending: z.boolean() })
export type KeyOrder = z.infer<typeof keyOrder>

/** A tree of folders, of which an empty separator makes none, or a flat list. */
const keyLayout = z.union([z.object({ separator: bytes.refine(({ length }) => length <= 256) }), keyOrder])
export type KeyLayout = z.infer<typeof keyLayout>

export const keyQuery = databaseRef.extend({
  filter: keyFilter,
  layout: keyLayout.default({ separator: Uint8Array.of(0x3a) }),
})
export type KeyQuery = z.infer<typeof keyQuery>

/** A folder's path is what its keys' names start with, separator included. The root's is empty. */
const treeQuery = keyQuery.extend({ openFolders: z.array(bytes) })
export type TreeQuery = z.infer<typeof treeQuery>

const treePlace = z.object({ kind: z.enum(['folder', 'key']), path: bytes })
export type TreePlace = z.infer<typeof treePlace>

/** A key's own mark decides whether it is selected, or else that of its nearest folder. No row has two. */
export const selectionMarks = z.array(treePlace.extend({ selected: z.boolean() }))
export type SelectionMark = z.infer<typeof selectionMarks>[number]

/** An exact count of keys, and the first few of their names. */
export interface KeySample {
  count: number
  names: Excerpt[]
}

export interface TreePosition {
  path: Uint8Array
  /** The length of the parent's path. */
  nameStart: number
  /** These three count from 1, as ARIA does. */
  level: number
  position: number
  siblings: number
}

export interface FolderRow extends TreePosition {
  kind: 'folder'
  keys: number
  open: boolean
}

export interface KeyRow extends TreePosition {
  kind: 'key'
  /** Null for a key that has just gone, or is forbidden. */
  type: ShownType | null
  /** A server lists it, but does not let this user look at it. */
  isForbidden: boolean
  /** Milliseconds left. */
  ttl: number | null
  /** Null where a server will not tell. */
  memoryBytes: number | null
  /** Only in a list that is sorted by it. */
  idleSeconds: number | null
  /** Goes up with each write while the row is among those last asked for. */
  version: number
}

export type TreeRow = FolderRow | KeyRow

/** `behind`: keys come and go faster than they can be indexed, and are counted again once that eases. */
export type IndexState = 'exact' | 'counting' | 'behind'

export interface TreePage extends Page<TreeRow> {
  /** That pass the filter. */
  keys: number
  state: IndexState
}

export interface ScanProgress {
  /** Until it ends, counts are partial. */
  isFirst: boolean
  fraction: number
}

/** How a server's keys are kept current. */
export interface ServerUpdates {
  by: 'notifications' | 'polling'
  scan: ScanProgress | null
}

export const treeMethods = {
  /** For a server: looks at the rows last asked for and at the count, and sends `tree.changed` if need be. */
  'tree.poll': takes(databaseRef.extend({ rescan: z.boolean() })).returns<ServerUpdates | null>(),
  /**
   * Keys whose names contain `text`, in either case: the one so named first, then those that start so. It looks
   * for a moment only, and leaves the tree as it is.
   */
  'keys.find': takes(
    databaseRef.extend({ text: keyFilter.shape.text, limit: z.int().min(1).max(100) }),
  ).returns<{ keys: { key: Uint8Array; type: ShownType }[] }>(),
  /** Also makes this the query that `tree.changed` is sent for. */
  'tree.rows': takes(
    treeQuery.extend({
      range: rowRange,
      anchor: treePlace.extend({ index: z.int() }).nullable(),
      /** Until a call says otherwise, keys come and go but none changes places. */
      holdsOrder: z.boolean().default(false),
    }),
  ).returns<TreePage>(),
  /** The folders to open so that a row shows, and its index then. Null if the query has no such row. */
  'tree.reveal': takes(treeQuery.extend({ place: treePlace })).returns<{
    folders: Uint8Array[]
    index: number
  } | null>(),
  /** The index of the next row from `from`, wrapping round, whose name starts with `prefix`. */
  'tree.seek': takes(treeQuery.extend({ prefix: bytes, from: z.int() })).returns<number | null>(),
  /** Every folder's path if the query has few enough keys to take in at a glance, otherwise none. */
  'tree.foldersOfFewKeys': takes(keyQuery).returns<Uint8Array[]>(),
  /** The rows from one end to the other. An open folder is left out in favour of its rows, unless it comes last. */
  'tree.placesBetween': takes(treeQuery.extend({ ends: z.tuple([treePlace, treePlace]) })).returns<
    TreePlace[]
  >(),
  'tree.countSelected': takes(keyQuery.extend({ selection: selectionMarks })).returns<number>(),
}

export interface KeyEvents {
  /**
   * The key that this window watches was written, renamed, deleted or has expired. Changes close together
   * are told as one, and `event` is the last of them, such as `hset` or `expired`. It is null after a flush,
   * a swap or an import.
   */
  'key.changed': KeyRef & { event: string | null }
  /** The rows last asked for may be out of date. */
  'tree.changed': null
}
