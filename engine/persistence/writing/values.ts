import type { Bytes } from '../../base/bytes'
import { packElements } from '../../structures/listpack'
import { HashValue, NEVER } from '../../values/hash'
import { ListValue } from '../../values/list'
import { OpaqueValue } from '../../values/opaque'
import { SetValue } from '../../values/set'
import { SortedSetValue, type ScoredMember } from '../../values/sorted-set'
import { PackedScores } from '../../values/sorted-set/packed-scores'
import { StreamValue } from '../../values/stream'
import { StringValue } from '../../values/string'
import type { Value } from '../../values/value'
import { RdbType, VALKEY_EXPIRING_HASH, Version } from '../format'
import { knows } from '../targets'
import type { Work } from '../work'
import { opaqueFormatOf } from './opaque'
import type { Output } from './output'
import { streamFormatOf, writeStream } from './stream'
import { walkHash, walkSet, walkSortedSet } from './walks'

// Collections are written element by element: every server reads that, and picks its own encoding for it.

/** Writes the type, the key if there is one, and the value, which must not change until the work is done. */
export function writeValue(output: Output, value: Value, key?: Bytes): Work {
  if (!(value instanceof StringValue)) return writeComposite(output, value, key)
  output.byte(RdbType.string)
  if (key) output.string(key)
  return output.longString(value.bytes)
}

function writeComposite(output: Output, value: Value, key: Bytes | undefined): Work {
  const { target } = output
  const start = (type: number, version: number = Version.redis5): void => {
    output.needs(version)
    output.byte(type)
    if (key) output.string(key)
  }
  if (value instanceof OpaqueValue) {
    const { type, version } = opaqueFormatOf(value)
    start(type, version)
    return output.longRaw(value.bytes)
  }
  if (value instanceof StreamValue) {
    const { type, version, layout } = streamFormatOf(value, target)
    start(type, version)
    return writeStream(output, value.stream, layout)
  }
  if (value instanceof HashValue && value.earliestMemberExpiry !== NEVER) {
    if (target === 'valkey-9') {
      start(VALKEY_EXPIRING_HASH, Version.valkey9)
      return writeValkeyExpiringHash(output, value)
    }
    if (knows(target, Version.redis74)) {
      start(RdbType.expiringHash, Version.redis74)
      return writeExpiringHash(output, value)
    }
  }
  if (value instanceof SortedSetValue && knows(target, Version.redis70) && wouldLoseMinusZero(value)) {
    start(RdbType.zsetListpack, Version.redis70)
    return output.longString(packElements(PackedScores.elementsOf(membersOf(value))))
  }
  start(RdbType[value.type as 'list' | 'set' | 'zset' | 'hash'])
  if (value instanceof HashValue) return writeHash(output, value)
  if (value instanceof ListValue) return writeList(output, value)
  if (value instanceof SetValue) return writeSet(output, value)
  if (value instanceof SortedSetValue) return writeSortedSet(output, value)
  throw new Error(`No snapshot can hold a ${value.type}`)
}

function writeList(output: Output, list: ListValue): Work {
  output.unsigned(list.length)
  return list.walkByNode((element) => output.string(element))
}

function writeSet(output: Output, set: SetValue): Work {
  output.unsigned(set.length)
  return walkSet(set, (member) => output.string(member))
}

/** From the highest score down, as Redis does: each member then goes in at the head of the loader's skiplist. */
function writeSortedSet(output: Output, set: SortedSetValue): Work {
  const write = (member: Bytes, score: number): void => {
    output.string(member)
    output.double(score)
  }
  output.unsigned(set.length)
  return walkSortedSet(set, write, true)
}

/** Up to these, Redis's defaults, a loader packs a sorted set. */
const MOST_PACKED_MEMBERS = 128
const LONGEST_PACKED_MEMBER = 64

/** Packing turns -0 into 0, unless the file holds the listpack itself. */
export function wouldLoseMinusZero(set: SortedSetValue): boolean {
  const isPacked = set.encoding === 'listpack'
  if (!isPacked && set.length > MOST_PACKED_MEMBERS) return false
  const zeros: number[] = []
  set.forEach((_, score) => zeros.push(score), set.countBelowScore(0, false), set.countBelowScore(0, true))
  if (!zeros.some((zero) => Object.is(zero, -0))) return false
  return isPacked || membersOf(set).every(([member]) => member.length <= LONGEST_PACKED_MEMBER)
}

function membersOf(set: SortedSetValue): ScoredMember[] {
  const members: ScoredMember[] = []
  set.forEach((member, score) => members.push([member, score]))
  return members
}

type ExpiryWriter = (expiry: number) => void

/** `before` and `after` write a field's expiry, in the layouts that have one. */
function writeHash(output: Output, hash: HashValue, before?: ExpiryWriter, after?: ExpiryWriter): Work {
  const write = (field: Bytes, value: Bytes, time: number): void => {
    const expiry = output.fieldExpiry(time)
    before?.(expiry)
    output.string(field)
    output.string(value)
    after?.(expiry)
  }
  output.unsigned(hash.length)
  return walkHash(hash, write)
}

function writeExpiringHash(output: Output, hash: HashValue): Work {
  const earliest = output.fieldExpiry(hash.earliestMemberExpiry)
  output.int64(earliest)
  return writeHash(output, hash, (expiry) => output.unsigned(expiry === NEVER ? 0 : expiry - earliest + 1))
}

function writeValkeyExpiringHash(output: Output, hash: HashValue): Work {
  return writeHash(output, hash, undefined, (expiry) => output.int64(expiry === NEVER ? -1 : expiry))
}
