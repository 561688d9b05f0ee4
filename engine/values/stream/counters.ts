import { WORDS, type ViewedBuffer } from '../../base/buffers'
import { Bytes } from '../../base/bytes'
import { highHalf, lowHalf } from '../../base/int64'
import { StreamId, toUint64, type Uint64 } from '../../structures/stream/id'
import type { Stream } from '../../structures/stream/stream'

// Every XADD records these before and after, so they are plain 64-bit numbers.
const NUMBER_BYTES = 8
const NUMBERS = 7

export interface Counters {
  lastId: StreamId
  entriesAdded: Uint64
  maxDeletedId: StreamId
  seconds: number
  maxTokens: number
}

export function countersOf({ lastId, entriesAdded, maxDeletedId, producers }: Stream): Bytes {
  const packed = Bytes.allocate(NUMBERS * NUMBER_BYTES)
  put(packed, 0, lastId.ms)
  put(packed, 1, lastId.sequence)
  put(packed, 2, entriesAdded)
  put(packed, 3, maxDeletedId.ms)
  put(packed, 4, maxDeletedId.sequence)
  put(packed, 5, producers.seconds)
  put(packed, 6, producers.maxTokens)
  return packed
}

export function unpackCounters({ buffer, start }: Bytes): Counters {
  const nth = (index: number): Uint64 => toUint64(buffer.readBigUInt64LE(start + index * NUMBER_BYTES))
  return {
    lastId: new StreamId(nth(0), nth(1)),
    entriesAdded: nth(2),
    maxDeletedId: new StreamId(nth(3), nth(4)),
    seconds: Number(nth(5)),
    maxTokens: Number(nth(6)),
  }
}

function put({ buffer, start }: Bytes, index: number, value: Uint64): void {
  const view = (buffer as ViewedBuffer)[WORDS]!
  view.setInt32(start + index * NUMBER_BYTES, lowHalf(value), true)
  view.setInt32(start + index * NUMBER_BYTES + 4, highHalf(value), true)
}
