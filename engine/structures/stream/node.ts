import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { Block } from '../../memory/heap'
import { Listpack, packElements, START, type BlockHolder } from '../listpack'
import { elementBytes, elementSizeAt, readElement, toElement, type Element } from '../listpack-element'
import type { Footprint } from './footprint'
import { addUint64, ID_WORDS, offsetFrom, StreamId } from './id'

const LISTPACK_WORD = ID_WORDS
export const DELETED = 1
export const SAME_FIELDS = 2

/**
 * A view of a run of entries, good until they change through another. Its record is `[base ID][listpack]`, and the listpack is as in an
 * RDB file:
 *
 *     live count, deleted count, field count, the first entry's field names…, 0
 *     then each entry: flags, ms offset, sequence offset, values… or (field count, pairs…), element count
 */
export class StreamNode implements BlockHolder {
  readonly base: StreamId
  readonly listpack: Listpack
  liveCount = 0
  deletedCount = 0
  fieldCount = 0
  /** The position of the first field name. */
  fieldNames = 0
  /** The entry found last. A reader that asks for a later one next need not walk from the start. */
  private bookmark: StreamEntry | undefined = undefined

  constructor(
    private readonly footprint: Footprint,
    readonly record: Block,
  ) {
    const { heap } = footprint
    this.base = StreamId.load(heap, record)
    this.listpack = new Listpack(heap, heap.link(record, LISTPACK_WORD), this)
    this.readHeader()
  }

  /** A node that is ready for this entry, but does not hold it yet. */
  static startWith(footprint: Footprint, id: StreamId, fields: readonly Bytes[], room: number): StreamNode {
    const names = fields.filter((_, index) => index % 2 === 0)
    return StreamNode.fromBytes(footprint, id, packElements([0, 0, names.length, ...names, 0]), room)
  }

  static fromBytes(footprint: Footprint, base: StreamId, bytes: Bytes, room = 0): StreamNode {
    const listpack = footprint.allocate(Math.max(bytes.length, room))
    footprint.heap.setBytes(listpack, 0, bytes)
    const record = footprint.allocate((LISTPACK_WORD + 1) * 4)
    base.store(footprint.heap, record)
    footprint.heap.setWord(record, LISTPACK_WORD, listpack)
    return new StreamNode(footprint, record)
  }

  /** As `liveCount`, for a walk over many nodes. */
  static liveCountOf({ heap }: Footprint, record: Block): number {
    const listpack = new Listpack(heap, heap.link(record, LISTPACK_WORD))
    return listpack.elementAt(listpack.first) as number
  }

  /** It may be a deleted one. */
  get lastEntry(): StreamEntry | undefined {
    return this.entryBefore(this.listpack.end)
  }

  firstLiveEntry(from = StreamId.min): StreamEntry | undefined {
    const { bookmark, listpack } = this
    if (bookmark?.id.equals(from)) return bookmark
    const resumes = bookmark?.id.isBefore(from)
    return this.liveEntryFrom(
      resumes ? bookmark!.position : listpack.skip(this.fieldNames, this.fieldCount + 1),
      from,
    )
  }

  /** Every search ends here, so it walks the bytes and makes no object for what it passes. */
  liveEntryFrom(position: number, from = StreamId.min): StreamEntry | undefined {
    const { base, fieldCount } = this
    const { buffer, start, end } = this.listpack.bytes
    for (let at = start + position; at < end - 1;) {
      const flags = readElement(buffer, at) as number
      const msAt = at + elementSizeAt(buffer, at)
      const sequenceAt = msAt + elementSizeAt(buffer, msAt)
      const body = sequenceAt + elementSizeAt(buffer, sequenceAt)
      if ((flags & DELETED) === 0) {
        const ms = addUint64(base.ms, readElement(buffer, msAt) as Int64)
        const sequence = addUint64(base.sequence, readElement(buffer, sequenceAt) as Int64)
        if (ms === from.ms ? sequence >= from.sequence : ms > from.ms) {
          const id = new StreamId(ms, sequence)
          return (this.bookmark = new StreamEntry(this, at - start, flags, id, body - start))
        }
      }
      let left = 1 + (flags & SAME_FIELDS ? fieldCount : 1 + 2 * (readElement(buffer, body) as number))
      for (at = body; left > 0; left--) at += elementSizeAt(buffer, at)
    }
    return undefined
  }

  /** It may be a deleted one. */
  entryBefore(position: number): StreamEntry | undefined {
    const { listpack, base } = this
    position = listpack.previous(position)
    let elements = listpack.elementAt(position) as number
    // The header ends in a zero where an entry has its element count.
    if (elements === 0) return undefined
    while (elements-- > 0) position = listpack.previous(position)
    const ms = listpack.skip(position, 1)
    const sequence = listpack.skip(ms, 1)
    const id = new StreamId(
      addUint64(base.ms, listpack.elementAt(ms) as Int64),
      addUint64(base.sequence, listpack.elementAt(sequence) as Int64),
    )
    return new StreamEntry(
      this,
      position,
      listpack.elementAt(position) as number,
      id,
      listpack.skip(sequence, 1),
    )
  }

  /** `fields` alternates names and values. */
  append(id: StreamId, fields: readonly Bytes[]): void {
    const { base, listpack } = this
    const sameFields = this.hasFieldNames(fields)
    const elements: Element[] = [
      sameFields ? SAME_FIELDS : 0,
      offsetFrom(base.ms, id.ms),
      offsetFrom(base.sequence, id.sequence),
    ]
    if (!sameFields) elements.push(fields.length / 2)
    for (let i = 0; i < fields.length; i++) if (!sameFields || i % 2 === 1) elements.push(fields[i]!)
    elements.push(elements.length)
    this.footprint.measure(() => {
      listpack.splice(listpack.end, 0, elements)
      listpack.replace(START, this.liveCount + 1)
    })
    this.readHeader()
  }

  /** Marks live entries as deleted. Their bytes stay until the whole node goes. */
  delete(entries: readonly StreamEntry[]): void {
    const { listpack, liveCount, deletedCount } = this
    this.footprint.measure(() => {
      for (const { position, flags } of entries.toReversed()) listpack.replace(position, flags | DELETED)
      listpack.splice(listpack.first, 2, [liveCount - entries.length, deletedCount + entries.length])
    })
    this.bookmark = undefined
    this.readHeader()
  }

  release(): void {
    this.footprint.free(this.listpack.block)
    this.footprint.free(this.record)
  }

  blockMoved(block: Block): void {
    this.footprint.heap.setWord(this.record, LISTPACK_WORD, block)
  }

  private readHeader(): void {
    const { buffer, start } = this.listpack.bytes
    let at = start + this.listpack.first
    this.liveCount = readElement(buffer, at) as number
    this.deletedCount = readElement(buffer, (at += elementSizeAt(buffer, at))) as number
    this.fieldCount = readElement(buffer, (at += elementSizeAt(buffer, at))) as number
    const fieldNames = at + elementSizeAt(buffer, at) - start
    if (fieldNames !== this.fieldNames) this.bookmark = undefined
    this.fieldNames = fieldNames
  }

  private hasFieldNames(fields: readonly Bytes[]): boolean {
    if (fields.length !== this.fieldCount * 2) return false
    const { listpack } = this
    for (let i = 0, name = this.fieldNames; i < fields.length; i += 2, name = listpack.skip(name, 1)) {
      if (!listpack.holdsAt(name, toElement(fields[i]!))) return false
    }
    return true
  }
}

/** Good until its node next changes. */
export class StreamEntry {
  constructor(
    readonly node: StreamNode,
    readonly position: number,
    readonly flags: number,
    readonly id: StreamId,
    /** Where its values, or its field count, start. */
    private readonly body: number,
  ) {}

  get isDeleted(): boolean {
    return (this.flags & DELETED) !== 0
  }

  /** Names and values in turn. */
  get fields(): Bytes[] {
    const { node, sameFields } = this
    const { buffer, start } = node.listpack.bytes
    const fields = new Array<Bytes>(sameFields ? node.fieldCount * 2 : this.ownElements - 1)
    let name = start + node.fieldNames
    let at = start + this.body
    if (!sameFields) at += elementSizeAt(buffer, at)
    for (let index = 0; index < fields.length; index++) {
      const isShared = sameFields && index % 2 === 0
      fields[index] = elementBytes(readElement(buffer, isShared ? name : at))
      if (isShared) name += elementSizeAt(buffer, name)
      else at += elementSizeAt(buffer, at)
    }
    return fields
  }

  get nextLive(): StreamEntry | undefined {
    return this.node.liveEntryFrom(this.node.listpack.skip(this.body, this.ownElements + 1))
  }

  get previous(): StreamEntry | undefined {
    return this.node.entryBefore(this.position)
  }

  private get sameFields(): boolean {
    return (this.flags & SAME_FIELDS) !== 0
  }

  private get ownElements(): number {
    if (this.sameFields) return this.node.fieldCount
    return 1 + 2 * (this.node.listpack.elementAt(this.body) as number)
  }
}
