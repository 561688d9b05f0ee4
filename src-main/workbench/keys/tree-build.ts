import {
  matchesGlob,
  walkTable,
  type Bytes,
  type KeyAtHand,
  type Keyspace,
  type TypeName,
} from '../../../engine'
import type { FolderTree } from './folder-tree'

const previewKeys = 1000

interface WantedKeys {
  pattern: Bytes | null
  type: TypeName | null
  /** Keys that have expired are taken too, since their removal will be told. */
  isLive: boolean
}

/** Fills an empty tree straight from a keyspace: it copies all the names, and then sorts them at once. */
export class TreeBuild {
  /** So far. */
  keyCount = 0
  private readonly work: Generator<void, void, void>

  /** `preview` gets the first keys, to show while the others are counted. */
  constructor(
    keyspace: Keyspace,
    db: number,
    private readonly wanted: WantedKeys,
    private readonly tree: FolderTree,
    readonly preview: FolderTree,
  ) {
    this.work = this.run(keyspace, db)
  }

  /** Does a fraction of a millisecond's work, and returns whether that was the last. */
  step(): boolean {
    return this.work.next().done === true
  }

  private *run(keyspace: Keyspace, db: number): Generator<void, void, void> {
    yield* walkTable(keyspace, db, (key) => this.take(key))
    yield* this.tree.settle()
  }

  private take(key: KeyAtHand): void {
    const { pattern, type, isLive } = this.wanted
    if (pattern && !matchesGlob(pattern, key.name)) return
    if ((type && key.type !== type) || (!isLive && key.hasExpired)) return
    this.tree.stage(key)
    if (++this.keyCount > previewKeys) return
    this.preview.stage(key)
    if (this.keyCount === previewKeys) Array.from(this.preview.settle())
  }
}
