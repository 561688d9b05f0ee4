import { Bytes, matchesGlob, NameTree, SOLE_GROUP, type NameEntry } from '../../../engine'
import { keyTypes, type ShownType } from '../../api/common'

const types = [undefined, ...keyTypes, 'json', 'array', 'vectorset', 'module'] as const
const codes = 16

/** Key names off the heap, each with its type where that was asked, and the number of the last scan that met it. */
export class KnownNames {
  private readonly names = new NameTree()
  private scan = 0

  get size(): number {
    return this.names.size
  }

  has(name: Buffer): boolean {
    return this.names.find(SOLE_GROUP, Bytes.wrap(name)) !== undefined
  }

  typeOf(name: Buffer): ShownType | undefined {
    const entry = this.names.find(SOLE_GROUP, Bytes.wrap(name))
    return entry === undefined ? undefined : types[this.names.tallyOf(entry) % codes]
  }

  /** Whether the name is new. */
  add(name: Buffer, type?: ShownType): boolean {
    const { size } = this.names
    const entry = this.names.add(SOLE_GROUP, Bytes.wrap(name))
    this.names.addToTally(entry, this.scan * codes + types.indexOf(type) - this.names.tallyOf(entry))
    return this.names.size > size
  }

  remove(name: Buffer): boolean {
    return this.names.remove(SOLE_GROUP, Bytes.wrap(name))
  }

  beginScan(): void {
    this.scan = (this.scan + 1) % 2 ** 24
  }

  /** Those that match among `count` names from `from` on, and the name to go on from. */
  matching(from: Buffer, count: number, pattern: Buffer | null): NameRun {
    const glob = pattern && Bytes.wrap(pattern)
    return this.select(from, count, (entry) => !glob || matchesGlob(glob, this.names.nameOf(entry)))
  }

  /** As `matching`, for those that have not been added since `beginScan`. */
  missed(from: Buffer, count: number): NameRun {
    return this.select(from, count, (entry) => Math.floor(this.names.tallyOf(entry) / codes) !== this.scan)
  }

  private select(from: Buffer, count: number, passes: (entry: NameEntry) => boolean): NameRun {
    const { names } = this
    const first = names.rank(SOLE_GROUP, Bytes.wrap(from))
    const end = Math.min(names.size, first + count)
    const copyOf = (entry: NameEntry): Buffer => Buffer.from(names.nameOf(entry).view())
    const entries = Array.from({ length: end - first }, (_, nth) => names.at(first + nth))
    return {
      found: entries.filter(passes).map(copyOf),
      next: end < names.size ? copyOf(names.at(end)) : null,
    }
  }
}

interface NameRun {
  found: Buffer[]
  /** Null at the end. */
  next: Buffer | null
}
