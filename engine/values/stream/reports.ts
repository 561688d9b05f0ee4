import { Bytes } from '../../base/bytes'
import { formatInt64, writeSigned } from '../../base/int64'
import type { Consumer, ConsumerGroup, PendingEntry } from '../../structures/stream/group'
import type { StreamId } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'
import { Part, type ElementRecorder } from '../recorder'
import type { Value } from '../value'
import { countersOf } from './counters'

type Word = Bytes | string | number | bigint | StreamId

/** Each is `[length u32][bytes]`. */
export function packWords(words: readonly Word[]): Bytes {
  const parts = words.map(spell)
  const packed = Bytes.allocate(parts.reduce((sum, part) => sum + 4 + part.length, 0))
  let at = packed.start
  for (const part of parts) {
    writeSigned(packed.buffer, at, 4, part.length)
    part.copyTo(packed.buffer, at + 4)
    at += 4 + part.length
  }
  return packed
}

function spell(word: Word): Bytes {
  if (typeof word === 'object') return word instanceof Bytes ? word : word.toBytes()
  return typeof word === 'string' ? Bytes.of(word) : formatInt64(word)
}

/** Of words that were cut short, as much as is there. */
export function unpackWords({ buffer, start, end }: Bytes): Bytes[] {
  const words: Bytes[] = []
  for (let at = start + 4; at <= end; at = words.at(-1)!.end + 4)
    words.push(new Bytes(buffer, at, Math.min(at + buffer.readUInt32LE(at - 4), end)))
  return words
}

/** Undefined entries read are -1, as XGROUP takes them. */
export function placeOf({ lastDeliveredId, entriesRead }: ConsumerGroup): Bytes {
  return packWords([lastDeliveredId, entriesRead ?? -1])
}

/** A released entry has no owner's name. */
export function deliveryOf({ deliveredAt, deliveries, owner }: PendingEntry): Bytes {
  return packWords([deliveredAt, deliveries, ...(owner ? [owner.name] : [])])
}

/** Tells a recorder of a stream's changes. Names and states are packed words, but for the counters. */
export class StreamReports {
  constructor(
    private readonly recorder: ElementRecorder,
    private readonly value: Value,
    private readonly stream: Stream,
  ) {}

  entry(id: StreamId, fields: readonly Bytes[], isAdded: boolean): void {
    this.presence(Part.entry, [id], packWords(fields), isAdded)
  }

  /** After the change. */
  counters(before: Bytes): void {
    const after = countersOf(this.stream)
    if (!after.equals(before)) this.recorder.element(this.value, Part.counters, undefined, before, after)
  }

  /** After the change. */
  groupPlaced(group: ConsumerGroup, before: Bytes | undefined): void {
    this.recorder.element(this.value, Part.group, packWords([group.name]), before, placeOf(group))
  }

  groupGoing(group: ConsumerGroup): void {
    for (const { id } of group.pending()) this.pending(group, id, undefined)
    for (const consumer of group.consumers) this.consumer(group, consumer, false)
    this.presence(Part.group, [group.name], placeOf(group), false)
  }

  consumer(group: ConsumerGroup, { name, seenAt, activeAt }: Consumer, isAdded: boolean): void {
    this.presence(Part.consumer, [group.name, name], packWords([seenAt, activeAt]), isAdded)
  }

  /** Before the change. */
  pending(group: ConsumerGroup, id: StreamId, next: PendingEntry | undefined): void {
    const held = group.findPending(id)
    if (!held && !next) return
    const [before, after] = [held && deliveryOf(held), next && deliveryOf(next)]
    this.recorder.element(this.value, Part.pending, packWords([group.name, id]), before, after)
  }

  private presence(part: Part, name: Word[], state: Bytes, isAdded: boolean): void {
    const [before, after] = isAdded ? [undefined, state] : [state, undefined]
    this.recorder.element(this.value, part, packWords(name), before, after)
  }
}
