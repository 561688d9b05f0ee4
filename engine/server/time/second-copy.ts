import { OverMaxmemory } from '../../base/out-of-memory'
import type { Keyspace } from '../../keyspace/keyspace'
import { removeKey, walkKeys, weighKeys } from '../../persistence/key-walk'
import type { JobControl } from '../../persistence/work'
import type { Store } from '../store'

/** An earlier state, read beside the store's data. No key is evicted to make room for it. */
export class SecondCopy {
  readonly keyspace: Keyspace
  /** Of the store's heap. Once reading has begun, any of it may be the copy's. */
  private readonly share = { bytes: 0 }
  /** Undefined if both copies fit `maxmemory` together. */
  private bytes: number | undefined = undefined

  constructor(private readonly store: Store) {
    this.keyspace = store.keyspace.createStaging()
    store.keyspace.staged.add(this.share)
  }

  async fill<Result>(read: (target: Keyspace) => Promise<Result>, { signal }: JobControl): Promise<Result> {
    const { keyspace, share } = this
    share.bytes = Infinity
    const result = await read(keyspace)
    if (keyspace.space.heap.allocatedBytes > this.limit) this.bytes = await weighKeys(keyspace, { signal })
    return result
  }

  /** Throws if the store would grow, and end up past `maxmemory`. */
  expectRoom(bytesAfter: (bytesNow: number, bytesOfCopy: number) => number): void {
    const { bytes, share, limit } = this
    if (bytes === undefined) return
    share.bytes = bytes
    const { usedBytes } = this.store.keyspace
    share.bytes = Infinity
    const neededBytes = Math.ceil(bytesAfter(usedBytes, bytes))
    if (neededBytes > Math.max(limit, usedBytes)) throw new OverMaxmemory(neededBytes, limit)
  }

  async release(): Promise<void> {
    await walkKeys(this.keyspace, {}, removeKey)
    this.keyspace.flush()
    this.store.keyspace.staged.delete(this.share)
  }

  private get limit(): number {
    return this.store.settings.values.maxmemory || Infinity
  }
}
