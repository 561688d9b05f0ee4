import { NameTree, Slices, SOLE_GROUP, type Bytes, type JobControl } from '../../../../engine'
import type { KeySample } from '../../../api/keys'
import { toExcerpt } from '../../editors/items'

const sampleLength = 5
const keysPerBatch = 100
const longestPrefix = 4096

/** Exactly the keys that the user was given a count of, in the order of their names. */
export class PlannedKeys {
  private readonly names = new NameTree()

  get count(): number {
    return this.names.size
  }

  get sample(): KeySample {
    return { count: this.count, names: this.slice(0, sampleLength).map((name) => toExcerpt(name)) }
  }

  /** What all the names start with. */
  get prefix(): Buffer {
    if (this.count === 0) return Buffer.alloc(0)
    const [first, last] = [this.at(0).subarray(0, longestPrefix), this.at(this.count - 1)]
    const differs = first.findIndex((byte, at) => byte !== last[at])
    return Buffer.from(differs < 0 ? first : first.subarray(0, differs))
  }

  add(key: Bytes): void {
    this.names.add(SOLE_GROUP, key)
  }

  has(key: Bytes): boolean {
    return this.names.find(SOLE_GROUP, key) !== undefined
  }

  /** Goes through the keys a few at a time, and lets apps be served in between. */
  async *batches(control: JobControl): AsyncGenerator<Buffer[]> {
    let passed = 0
    const slices = new Slices(control, () => ({ fraction: passed / this.count, keys: passed }))
    for (; passed < this.count; passed += keysPerBatch) {
      if (slices.isOver) await slices.next()
      yield this.slice(passed, keysPerBatch)
    }
  }

  private slice(start: number, count: number): Buffer[] {
    return Array.from({ length: Math.min(count, this.count - start) }, (_, nth) => this.at(start + nth))
  }

  private at(rank: number): Buffer {
    return this.names.nameOf(this.names.at(rank)).view()
  }
}
