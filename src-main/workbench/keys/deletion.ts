import { randomUUID } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { Bytes } from '../../../engine'
import type { KeyQuery } from '../../api/keys'
import type { Source } from '../../sources/source'
import { batchMilliseconds } from './batched'
import { typeFrom } from './describe-key'
import type { FolderTree } from './folder-tree'
import type { KeySelection } from './key-selection'
import { NameQueue } from './name-queue'
import { startSlice } from './slices'
import { wrapBytes } from './wrap-bytes'

const keysPerCommand = 250

/** The deletion of exactly the keys that the user was given a count of. They are named one by one. */
export class Deletion {
  readonly id = randomUUID()
  private names = new NameQueue()
  private deleted = 0

  constructor(
    private readonly source: Source,
    private readonly query: KeyQuery,
  ) {}

  /** Returns how many keys are in the folder, and selected. */
  async plan(tree: FolderTree, folder: Uint8Array, selection?: KeySelection): Promise<number> {
    const { names } = this
    let isOver = startSlice()
    let passed = 0
    for (const name of tree.pathsUnder('key', wrapBytes(folder))) {
      const key = Bytes.wrap(name)
      if (selection?.has(key) ?? true) names.push(key)
      if (++passed % keysPerCommand !== 0 || !isOver()) continue
      await setImmediate()
      if (names !== this.names) break
      isOver = startSlice()
    }
    return names.length
  }

  async continue(): Promise<{ deleted: number; left: number }> {
    const end = performance.now() + batchMilliseconds
    while (this.names.length > 0 && performance.now() < end) {
      const length = Math.min(keysPerCommand, this.names.length)
      this.deleted += await this.unlink(Array.from({ length }, () => this.names.shift()!.name.view()))
      await setImmediate()
    }
    return { deleted: this.deleted, left: this.names.length }
  }

  dispose(): void {
    this.names = new NameQueue()
  }

  private async unlink(keys: Buffer[]): Promise<number> {
    const { source } = this
    const { db, filter } = this.query
    if (!filter.type) return Number(await source.run(db, ['UNLINK', ...keys]))
    // A key that has become another type since the count is one that the filter hides.
    for (;;) {
      const answers = await source.transact(db, keys, async () => {
        const types = await source.runAll(
          db,
          keys.map((key) => ['TYPE', key]),
        )
        return keys.filter((_, at) => typeFrom(types[at]) === filter.type).map((key) => ['UNLINK', key])
      })
      if (answers) return answers.filter((answer) => answer === 1).length
    }
  }
}
