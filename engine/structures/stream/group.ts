import type { Int64 } from '../../base/int64'
import { NO_BLOCK, type Block, type Heap } from '../../memory/heap'
import type { Footprint } from './footprint'
import { ID_WORDS, loadUint64, storeUint64, StreamId, type Uint64 } from './id'
import { IdIndex } from './id-index'

// A pending record is `[ID][turn][delivery count][owner's number]`. Its turn has the shape of an ID: the
// delivery time plus one (0 once released), then a counter that breaks ties.
const TURN_WORD = ID_WORDS
const DELIVERIES_WORD = 2 * ID_WORDS
const OWNER_WORD = DELIVERIES_WORD + 2
const PENDING_BYTES = (OWNER_WORD + 1) * 4
const NO_OWNER = 0

export const NEVER_ACTIVE = -1

export class Consumer {
  /** When it last got an entry, in Unix milliseconds. */
  activeAt = NEVER_ACTIVE

  constructor(
    readonly name: string,
    readonly number: number,
    /** When it last asked for one. */
    public seenAt: number,
    /** Its share of the group's pending records, which only the group changes. */
    readonly records: IdIndex,
  ) {}

  get pendingCount(): number {
    return this.records.size
  }
}

/** An entry that was delivered and not acknowledged. */
export interface PendingEntry {
  readonly id: StreamId
  /** Undefined once the entry is released (XNACK). */
  readonly owner: Consumer | undefined
  /** Unix milliseconds, never negative; 0 once released. */
  readonly deliveredAt: number
  readonly deliveries: Uint64
}

/** A consumer group. Its name and its consumers' hold one byte per character. */
export class ConsumerGroup {
  /** How many pending entries have no owner. */
  releasedCount = 0
  private readonly heap: Heap
  private readonly byId: IdIndex
  private readonly byTurn: IdIndex
  private readonly consumersByName = new Map<string, Consumer>()
  private readonly consumersByNumber = new Map<number, Consumer>()
  private consumersMade = 0
  private turnsGiven = 0

  constructor(
    private readonly footprint: Footprint,
    readonly name: string,
    public lastDeliveredId: StreamId,
    /** Undefined when it is not known. */
    public entriesRead: Int64 | undefined,
  ) {
    this.heap = footprint.heap
    this.byId = new IdIndex(footprint)
    this.byTurn = new IdIndex(footprint, TURN_WORD)
    footprint.bytes += name.length
  }

  get pendingCount(): number {
    return this.byId.size
  }

  get consumerCount(): number {
    return this.consumersByName.size
  }

  /** In the order of their names. */
  get consumers(): Consumer[] {
    return sortedByName(this.consumersByName)
  }

  /** The lowest and the highest, if any is pending. */
  get pendingBounds(): [StreamId, StreamId] | undefined {
    const { byId } = this
    return byId.size === 0 ? undefined : [byId.idOf(byId.first), byId.idOf(byId.last)]
  }

  consumer(name: string): Consumer | undefined {
    return this.consumersByName.get(name)
  }

  /** The name must be new. */
  addConsumer(name: string, seenAt: number): Consumer {
    const consumer = new Consumer(name, ++this.consumersMade, seenAt, new IdIndex(this.footprint))
    this.consumersByName.set(name, consumer)
    this.consumersByNumber.set(consumer.number, consumer)
    this.footprint.bytes += name.length
    return consumer
  }

  /** Its pending entries go with it. */
  removeConsumer(consumer: Consumer): void {
    while (consumer.pendingCount > 0) this.removeRecord(consumer.records.last)
    this.consumersByName.delete(consumer.name)
    this.consumersByNumber.delete(consumer.number)
    this.footprint.bytes -= consumer.name.length
  }

  findPending(id: StreamId): PendingEntry | undefined {
    const record = this.byId.find(id)
    return record === NO_BLOCK ? undefined : this.describe(record)
  }

  /** By ID, both ends included: the whole group's, or one consumer's. None may be set or removed meanwhile. */
  *pending(from?: StreamId, to?: StreamId, owner?: Consumer): Generator<PendingEntry, undefined> {
    for (const record of (owner?.records ?? this.byId).range(from, to)) yield this.describe(record)
  }

  /** The released ones in the order of their release, then the rest from the longest idle on. */
  *pendingByTurn(): Generator<PendingEntry, undefined> {
    for (const record of this.byTurn.range()) yield this.describe(record)
  }

  /** Adds or replaces. The entry takes its turn after those with the same time. */
  setPending({ id, owner, deliveredAt, deliveries }: PendingEntry): void {
    const { heap } = this
    let record = this.byId.find(id)
    if (record === NO_BLOCK) {
      record = this.footprint.allocate(PENDING_BYTES)
      id.store(heap, record)
      this.byId.add(record)
    } else this.unlink(record)
    new StreamId(owner ? deliveredAt + 1 : 0, this.turnsGiven++).store(heap, record, TURN_WORD)
    storeUint64(heap, record, DELIVERIES_WORD, deliveries)
    heap.setWord(record, OWNER_WORD, owner?.number ?? NO_OWNER)
    this.byTurn.add(record)
    if (owner) owner.records.add(record)
    else this.releasedCount++
  }

  /** Whether it was pending. */
  removePending(id: StreamId): boolean {
    const record = this.byId.find(id)
    if (record !== NO_BLOCK) this.removeRecord(record)
    return record !== NO_BLOCK
  }

  /** Fills a new group. */
  copyFrom(source: ConsumerGroup): void {
    for (const { name, seenAt, activeAt } of source.consumersByName.values()) {
      this.addConsumer(name, seenAt).activeAt = activeAt
    }
    for (const entry of source.pendingByTurn()) {
      this.setPending({ ...entry, owner: entry.owner && this.consumer(entry.owner.name) })
    }
  }

  release(): void {
    for (const record of this.byId.range()) this.footprint.free(record)
    for (const consumer of this.consumersByName.values()) {
      consumer.records.release()
      this.footprint.bytes -= consumer.name.length
    }
    this.byId.release()
    this.byTurn.release()
    this.footprint.bytes -= this.name.length
  }

  private describe(record: Block): PendingEntry {
    const { heap } = this
    return {
      id: this.byId.idOf(record),
      owner: this.ownerOf(record),
      deliveredAt: Math.max(Number(loadUint64(heap, record, TURN_WORD)) - 1, 0),
      deliveries: loadUint64(heap, record, DELIVERIES_WORD),
    }
  }

  private ownerOf(record: Block): Consumer | undefined {
    return this.consumersByNumber.get(this.heap.word(record, OWNER_WORD))
  }

  /** Takes the record from its owner and out of turn. */
  private unlink(record: Block): void {
    const owner = this.ownerOf(record)
    if (owner) owner.records.remove(record)
    else this.releasedCount--
    this.byTurn.remove(record)
  }

  private removeRecord(record: Block): void {
    this.unlink(record)
    this.byId.remove(record)
    this.footprint.free(record)
  }
}

export function sortedByName<Item>(items: ReadonlyMap<string, Item>): Item[] {
  return [...items.keys()].sort().map((name) => items.get(name)!)
}
