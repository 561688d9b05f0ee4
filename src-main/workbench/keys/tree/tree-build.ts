import { walkTable, type KeyAtHand, type Keyspace } from '../../../../engine'
import type { FolderTree } from './folder-tree'

const previewKeys = 1000

/** Fills an empty tree straight from a keyspace: it copies all the names, and then sorts them at once. */
export class TreeBuild {
  /** So far. */
  keyCount = 0
  private readonly work: Generator<void, void, void>

  /** `preview` gets the first keys, to show while the others are counted. */
  constructor(
    keyspace: Keyspace,
    db: number,
    private readonly wants: (key: KeyAtHand) => boolean,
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
    if (!this.wants(key)) return
    this.tree.stage(key)
    if (++this.keyCount > previewKeys) return
    this.preview.stage(key)
    if (this.keyCount === previewKeys) Array.from(this.preview.settle())
  }
}
