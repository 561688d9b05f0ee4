import { Bytes, NameTree, PathSet, SOLE_GROUP, type KeyAtHand, type PathEntry } from '../../../../engine'
import { Effort } from '../../pacing/effort'
import { FolderTree, rootFolder } from './folder-tree'

const measureBytes = 8
const keysPerStep = 250

/**
 * A flat list of keys, also in the order of a measure such as their size. Adding a key, even one that is here
 * already, makes it due to be measured.
 */
export class RankedKeys extends FolderTree {
  /** While set, keys come and go but none changes places. */
  holdsOrder = false
  /** Each name follows its measure, a double that sorts as bytes. A key's tag in `names` is its entry here. */
  private readonly ordered = new PathSet(Bytes.empty)
  /** New keys, which the index has measured after each of its steps. */
  private unplaced: Bytes[] = []
  /** Keys that have been written since they were measured. */
  private readonly stale = new NameTree()
  /** The rank by name that a pass over all keys has come to. */
  private swept = Infinity
  private effort = new Effort()

  constructor(
    private readonly measure: (keys: Buffer[]) => Promise<(number | null)[]>,
    private readonly measureAtHand: (key: KeyAtHand) => number,
  ) {
    super(Bytes.empty)
  }

  /** How many keys have a place in the order. */
  get rankedCount(): number {
    return this.ordered.size
  }

  get isDue(): boolean {
    return (
      this.unplaced.length > 0 || (!this.holdsOrder && (this.stale.size > 0 || this.swept < this.keyCount))
    )
  }

  override add(key: Bytes): boolean {
    const isNew = super.add(key)
    if (isNew) this.unplaced.push(key)
    else this.stale.add(SOLE_GROUP, key)
    return isNew
  }

  override remove(key: Bytes): boolean {
    this.place(key, null)
    return super.remove(key)
  }

  override stage(key: KeyAtHand): void {
    const { names, ordered } = this
    const { name } = key
    names.setTag(names.stage(name), ordered.stage(withMeasure(name, this.measureAtHand(key))))
  }

  override *settle(): Generator<void, void, void> {
    yield* super.settle()
    yield* this.ordered.settle()
  }

  nameAt(rank: number): Bytes {
    return this.ordered.nameOf(this.ordered.keyAt(rank)).slice(measureBytes)
  }

  rankOf(key: Bytes): number | undefined {
    const entry = this.names.find(key)
    const ranked = entry && this.rankedName(entry)
    return ranked ? this.ordered.rank(rootFolder, 'key', ranked) : undefined
  }

  /** For a measure that changes with no write. Does nothing while the last pass is too recent for its cost. */
  measureAllAgain(): void {
    if (this.swept < this.keyCount || this.effort.rest > 0) return
    this.swept = 0
    this.effort = new Effort()
  }

  /** Takes all the new keys, and some of the others. Returns whether the order has changed. */
  measureSome(): Promise<boolean> {
    const measureDue = async (): Promise<boolean> => {
      const keys = this.takeDue()
      const measures = await this.measure(keys.map((key) => key.view()))
      return keys.filter((key, at) => this.place(key, measures[at]!)).length > 0
    }
    // Steady writes must not put off the next pass.
    return this.swept < this.keyCount ? this.effort.spend(measureDue) : measureDue()
  }

  private takeDue(): Bytes[] {
    const { stale, unplaced: keys } = this
    this.unplaced = []
    const wanted = this.holdsOrder ? 0 : keysPerStep
    while (keys.length < wanted && stale.size > 0) {
      const key = stale.nameOf(stale.at(0)).copy()
      stale.remove(SOLE_GROUP, key)
      keys.push(key)
    }
    const { names } = this
    while (keys.length < wanted && this.swept < names.size) keys.push(names.nameOf(names.keyAt(this.swept++)))
    if (this.swept >= names.size) this.swept = Infinity
    return keys
  }

  /** Null takes the key out of the order. Returns whether anything changed. */
  private place(key: Bytes, measure: number | null): boolean {
    const { names } = this
    const entry = names.find(key)
    if (entry === undefined) return false
    const before = this.rankedName(entry)
    if ((before?.buffer.readDoubleBE(before.start) ?? null) === measure) return false
    if (before) this.ordered.remove(before)
    const ranked = measure === null ? 0 : this.ordered.add(withMeasure(key, measure))
    names.setTag(entry, ranked)
    return true
  }

  private rankedName(entry: PathEntry): Bytes | undefined {
    const ranked = this.names.tagOf(entry)
    return ranked === 0 ? undefined : this.ordered.nameOf(ranked as PathEntry)
  }
}

function withMeasure(key: Bytes, measure: number): Bytes {
  const ranked = Bytes.allocate(measureBytes + key.length)
  ranked.buffer.writeDoubleBE(measure, ranked.start)
  key.copyTo(ranked.buffer, ranked.start + measureBytes)
  return ranked
}
