import type { Bytes } from '../../base/bytes'
import { HashValue } from '../../values/hash'
import { ListValue } from '../../values/list'
import { OpaqueValue } from '../../values/opaque'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { compactString, StringValue } from '../../values/string'
import type { Value, ValueType } from '../../values/value'
import type { ValueSpace } from '../../values/value-space'
import { createValue, destroyValue } from '../../values/value-types'
import { isValkey, LAST_SHARED_TYPE, RdbType, VALKEY_EXPIRING_HASH, type StreamLayout } from '../format'
import { STEP_BYTES, type Work } from '../work'
import {
  readListNodes,
  readPackedSet,
  readPackedSortedSet,
  readPlainList,
  readPlainSet,
  readPlainSortedSet,
  readZiplist,
} from './collections'
import type { ValueContext } from './context'
import {
  readExpiringHash,
  readExpiringPackedHash,
  readPackedHash,
  readPlainHash,
  readValkeyExpiringHash,
} from './hashes'
import { readArray, readModuleValue } from './opaque'
import { PackedListpack, Ziplist, Zipmap } from './packed'
import { readStream } from './stream'

/** Returns a value that no database holds yet, and that may be empty. If it fails or is ended early, nothing stays allocated. */
type ValueReader = (context: ValueContext, space: ValueSpace, key: Bytes) => Work<Value>

const READERS: Partial<Record<number, ValueReader>> = {
  [RdbType.string]: readString,

  [RdbType.list]: into(ListValue, ({ input }, list) => readPlainList(input, list)),
  [RdbType.listZiplist]: into(ListValue, ({ input }, list) => readZiplist(input, list)),
  [RdbType.listOfZiplists]: into(ListValue, ({ input }, list) => readListNodes(input, list, Ziplist)),
  [RdbType.listOfNodes]: into(ListValue, ({ input }, list) => readListNodes(input, list, PackedListpack)),

  [RdbType.set]: into(SetValue, ({ input }, set) => readPlainSet(input, set)),
  [RdbType.intset]: into(SetValue, ({ input }, set) => readPackedSet(input, set, 'intset')),
  [RdbType.setListpack]: into(SetValue, ({ input }, set) => readPackedSet(input, set, 'packed')),

  [RdbType.zsetWithTextScores]: into(SortedSetValue, ({ input }, set) =>
    readPlainSortedSet(input, set, 'text'),
  ),
  [RdbType.zset]: into(SortedSetValue, ({ input }, set) => readPlainSortedSet(input, set, 'binary')),
  [RdbType.zsetZiplist]: into(SortedSetValue, ({ input }, set) => readPackedSortedSet(input, set, Ziplist)),
  [RdbType.zsetListpack]: into(SortedSetValue, ({ input }, set) =>
    readPackedSortedSet(input, set, PackedListpack),
  ),

  [RdbType.hash]: into(HashValue, readPlainHash),
  [RdbType.hashZipmap]: into(HashValue, (context, hash) => readPackedHash(context, hash, Zipmap)),
  [RdbType.hashZiplist]: into(HashValue, (context, hash) => readPackedHash(context, hash, Ziplist)),
  [RdbType.hashListpack]: into(HashValue, (context, hash) => readPackedHash(context, hash, PackedListpack)),
  [RdbType.earlyExpiringHash]: into(HashValue, (context, hash) =>
    readExpiringHash(context, hash, 'absolute'),
  ),
  [RdbType.expiringHash]: into(HashValue, (context, hash) => readExpiringHash(context, hash, 'relative')),
  [RdbType.earlyExpiringHashListpack]: into(HashValue, (context, hash) =>
    readExpiringPackedHash(context, hash, false),
  ),
  [RdbType.expiringHashListpack]: into(HashValue, (context, hash) =>
    readExpiringPackedHash(context, hash, true),
  ),

  [RdbType.streamV1]: streamReader(1),
  [RdbType.streamV2]: streamReader(2),
  [RdbType.streamV3]: streamReader(3),
  [RdbType.streamV4]: streamReader(4),
  [RdbType.streamV5]: streamReader(5),

  [RdbType.moduleValue]: into(OpaqueValue, ({ input }, value) => readModuleValue(input, value)),
  [RdbType.array]: into(OpaqueValue, ({ input }, value) => readArray(input, value)),
}

const VALKEY_READERS: typeof READERS = { [VALKEY_EXPIRING_HASH]: into(HashValue, readValkeyExpiringHash) }

/** Undefined for a type that the store cannot hold. */
export function valueReaderFor(type: number, version: number): ValueReader | undefined {
  return (isValkey(version) && type > LAST_SHARED_TYPE ? VALKEY_READERS : READERS)[type]
}

function into<V extends Value>(
  type: ValueType<V>,
  fill: (context: ValueContext, value: V) => Work,
): ValueReader {
  return (context, space, key) => {
    const value = createValue(space, key, type)
    return guarded(value, fill(context, value))
  }
}

function* guarded(value: Value, filling: Work): Work<Value> {
  let isFilled = false
  try {
    yield* filling
    isFilled = true
    return value
  } finally {
    if (!isFilled) destroyValue(value)
  }
}

function streamReader(layout: StreamLayout): ValueReader {
  return into(StreamValue, (context, { stream }) => readStream(context, stream, layout))
}

function* readString({ input }: ValueContext, space: ValueSpace, key: Bytes): Work<Value> {
  const bytes = yield* input.string()
  if (bytes.length <= STEP_BYTES) return createString(space, key, bytes)
  const value = createValue(space, key, StringValue)
  return yield* guarded(value, copyInSteps(bytes, value))
}

export function createString(space: ValueSpace, key: Bytes, bytes: Bytes): Value {
  const content = compactString(bytes)
  const value = createValue(space, key, StringValue, StringValue.tailBytesFor(content))
  value.assign(content)
  return value
}

function* copyInSteps(bytes: Bytes, value: StringValue): Work {
  const { buffer, start } = value.reserve(bytes.length)
  for (let from = 0; from < bytes.length; from += STEP_BYTES) {
    bytes.slice(from, Math.min(from + STEP_BYTES, bytes.length)).copyTo(buffer, start + from)
    yield
  }
}
