import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { NO_BLOCK, type Block } from '../../memory/heap'
import { LARGEST_LISTPACK } from '../listpack'
import type { Footprint } from './footprint'
import { StreamId } from './id'
import { IdIndex } from './id-index'
import { StreamNode, type StreamEntry } from './node'
import { StreamRanks } from './ranks'

const entryTooLarge = new CommandError('ERR Elements are too large to be stored')

/** In nodes. */
const LONG_STREAM = 8
const MOST_ROOM = 4096

/** Zero is no limit. */
export interface NodeLimits {
  readonly 'stream-node-max-bytes': number
  readonly 'stream-node-max-entries': number
}

export interface Trim {
  /** The length to come down to, or the lowest ID to keep. */
  threshold: number | StreamId
  /** Leaves alone a node of which only a part is due, unless entries are let go one by one. */
  approximate: boolean
  /** Starts on no node that could take the number of entries removed beyond this. */
  limit: number
}

/** The entries of a stream, in the order of their IDs. */
export class StreamLog {
  length = 0
  /** Of the first entry, or 0-0. */
  firstId = StreamId.min
  private readonly index: IdIndex
  // Views that are kept between commands: of the node written last, and of the one read last.
  private written: StreamNode | undefined = undefined
  private read: StreamNode | undefined = undefined

  constructor(private readonly footprint: Footprint) {
    this.index = new IdIndex(footprint)
  }

  get nodeCount(): number {
    return this.index.size
  }

  /** The index's root and its chunks. */
  get indexPartCount(): number {
    return 1 + this.index.chunkCount
  }

  get ranks(): StreamRanks {
    return new StreamRanks(this.footprint, this.index, this.length)
  }

  get first(): StreamEntry | undefined {
    return this.range().next().value
  }

  get last(): StreamEntry | undefined {
    return this.reverseRange().next().value
  }

  /** The first entry that is not before `id`. */
  firstFrom(id: StreamId): StreamEntry | undefined {
    return this.nodeAt(this.index.atOrBefore(id))?.firstLiveEntry(id) ?? this.range(id).next().value
  }

  find(id: StreamId): StreamEntry | undefined {
    const entry = this.nodeAt(this.index.atOrBefore(id))?.firstLiveEntry(id)
    return entry?.id.equals(id) ? entry : undefined
  }

  /** Both ends included. The log must not change meanwhile: to read in slices, start again after the last ID. */
  *range(from = StreamId.min, to = StreamId.max): Generator<StreamEntry, undefined> {
    const { index } = this
    let node = this.nodeAt(index.atOrBefore(from)) ?? this.nodeAt(index.first)
    for (; node; node = this.nodeAt(index.after(node.base))) {
      for (let entry = node.firstLiveEntry(from); entry; entry = entry.nextLive) {
        if (to.isBefore(entry.id)) return
        yield entry
      }
    }
  }

  /** As `range`, from `to` down. */
  *reverseRange(from = StreamId.min, to = StreamId.max): Generator<StreamEntry, undefined> {
    for (let bound: StreamId | undefined = to; bound;) {
      const node = this.nodeAt(this.index.atOrBefore(bound))
      for (let entry = node?.lastEntry; entry; entry = entry.previous) {
        if (entry.id.isBefore(from)) return
        if (!entry.isDeleted && !to.isBefore(entry.id)) yield entry
      }
      bound = node?.base.previous
    }
  }

  /** Those whose base is `from` or later. A node's `base` and `listpack.bytes` are what an RDB file holds. */
  *nodes(from = StreamId.min): Generator<StreamNode, void> {
    for (const record of this.index.range(from)) yield new StreamNode(this.footprint, record)
  }

  /** Nodes count from 0. */
  nthNode(number: number): StreamNode | undefined {
    return this.nodeAt(this.index.at(number))
  }

  /** `id` is above every ID that the log holds, deleted ones too. `fields` alternates names and values. */
  append(id: StreamId, fields: readonly Bytes[], limits: NodeLimits): void {
    let size = 0
    for (const field of fields) size += field.length
    if (size > LARGEST_LISTPACK) throw entryTooLarge
    let node = this.nodeAt(this.index.last)
    if (!node || !hasRoom(node, size, limits)) {
      // Growing a node moves it dozens of times, so in a long stream it starts as large as the one before.
      const room = node && this.nodeCount >= LONG_STREAM ? Math.min(node.listpack.byteSize, MOST_ROOM) : 0
      node = StreamNode.startWith(this.footprint, id, fields, room)
      this.index.add(node.record)
    }
    this.written = node
    node.append(id, fields)
    if (++this.length === 1) this.firstId = id
  }

  /** Copies a whole node in. The caller vouches for its layout, and that its IDs are above all others. */
  appendNode(base: StreamId, listpack: Bytes): void {
    const node = StreamNode.fromBytes(this.footprint, base, listpack)
    this.index.add(node.record)
    if (this.length === 0 && node.liveCount > 0) this.findFirstId()
    this.length += node.liveCount
  }

  /** Whether there was such an entry. */
  delete(id: StreamId): boolean {
    const entry = this.find(id)
    if (!entry) return false
    this.length--
    if (entry.node.liveCount === 1) this.removeNode(entry.node)
    else this.deleteFrom(entry.node, [entry])
    if (id.equals(this.firstId)) this.findFirstId()
    return true
  }

  /** Returns how many entries went. `letGo`, if given, is asked about each, and may keep it. `visit` sees each go. */
  trim(
    { threshold, approximate, limit }: Trim,
    letGo?: (id: StreamId) => boolean,
    visit?: (entry: StreamEntry) => void,
  ): number {
    const { index, length: lengthBefore } = this
    const byLength = typeof threshold === 'number'
    const isDue = (id: StreamId): boolean => (byLength ? this.length > threshold : id.isBefore(threshold))
    for (let node = this.nodeAt(index.first); node; node = this.nodeAt(index.after(node.base))) {
      const { liveCount } = node
      if (byLength && this.length <= threshold) break
      if (lengthBefore - this.length + liveCount > limit) break
      const allDue = byLength ? this.length - liveCount >= threshold : isDue(node.lastEntry!.id)
      if (allDue && !letGo) {
        if (visit) for (let entry = node.firstLiveEntry(); entry; entry = entry.nextLive) visit(entry)
        this.length -= liveCount
        this.removeNode(node)
        continue
      }
      if (approximate && !letGo) break
      const going: StreamEntry[] = []
      for (let entry = node.firstLiveEntry(); entry && isDue(entry.id); entry = entry.nextLive) {
        if (letGo && !letGo(entry.id)) continue
        visit?.(entry)
        going.push(entry)
        this.length--
      }
      if (allDue && going.length === liveCount) this.removeNode(node)
      else if (going.length > 0) this.deleteFrom(node, going)
      if (!allDue) break
    }
    if (this.length < lengthBefore) this.findFirstId()
    return lengthBefore - this.length
  }

  release(): void {
    for (const node of this.nodes()) node.release()
    this.index.release()
    this.forgetViews()
  }

  private nodeAt(record: Block): StreamNode | undefined {
    if (record === NO_BLOCK) return undefined
    if (record === this.written?.record) return this.written
    return record === this.read?.record ? this.read : (this.read = new StreamNode(this.footprint, record))
  }

  private deleteFrom(node: StreamNode, entries: readonly StreamEntry[]): void {
    this.forgetViews()
    node.delete(entries)
  }

  private forgetViews(): void {
    this.written = this.read = undefined
  }

  private removeNode(node: StreamNode): void {
    this.forgetViews()
    this.index.remove(node.record)
    node.release()
  }

  private findFirstId(): void {
    this.firstId = this.first?.id ?? StreamId.min
  }
}

function hasRoom(node: StreamNode, entrySize: number, limits: NodeLimits): boolean {
  const maxBytes = Math.min(limits['stream-node-max-bytes'] || Infinity, LARGEST_LISTPACK)
  const maxEntries = limits['stream-node-max-entries'] || Infinity
  return node.listpack.byteSize + entrySize < maxBytes && node.liveCount + node.deletedCount < maxEntries
}
