import type { Bytes } from '../base/bytes'
import { formatDouble } from '../base/double'
import type { Int64 } from '../base/int64'
import { isWhole, type Step } from './change'

export type Words = (string | Int64 | Bytes)[]

/** The commands that take one step back, or undefined where there are none. */
export function commandsUndoing(
  key: Bytes,
  { kind, name, before, after, was, is, at }: Step,
  keepsExpiry: (time: number) => boolean,
): Words[] | undefined {
  const element = name?.head ?? ''
  switch (kind) {
    case 'field':
      if (!before) return [['HDEL', key, element]]
      if (Number.isNaN(was) || !keepsExpiry(was)) return [['HSET', key, element, before.head]]
      return [['HSETEX', key, 'PXAT', was, 'FIELDS', 1, element, before.head]]
    case 'member':
      return [[before ? 'SADD' : 'SREM', key, element]]
    case 'score':
      return [Number.isNaN(was) ? ['ZREM', key, element] : ['ZADD', key, formatDouble(was), element]]
    case 'head':
    case 'tail':
      if (before) return [[kind === 'head' ? 'LPUSH' : 'RPUSH', key, before.head]]
      // By value, so that a list which has changed since loses no other element.
      return isWhole(after!) ? [['LREM', key, kind === 'head' ? 1 : -1, after!.head]] : undefined
    case 'item':
      return before && after && [['LSET', key, at, before.head]]
    case 'range':
      return was === is ? [['SETRANGE', key, at, before!.head]] : undefined
    default:
      return undefined
  }
}
