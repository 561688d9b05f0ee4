import { exists, getKeyIndexes } from '@ioredis/commands'
import { t } from '../../../language'
import { SourceError, type Command } from '../source'
import { bytesOf, keywordAt } from './words'

export const SLOT_COUNT = 16_384

/** A set of hash slots, one bit each. */
export type Slots = bigint

export function slotRange(first: number, last: number): Slots {
  return ((1n << BigInt(last - first + 1)) - 1n) << BigInt(first)
}

export const ALL_SLOTS = slotRange(0, SLOT_COUNT - 1)

/** CRC-16/XMODEM of the key, or of its `{tag}`. */
export function slotOfKey(key: Uint8Array): number {
  const open = key.indexOf(0x7b)
  const close = open < 0 ? -1 : key.indexOf(0x7d, open)
  let crc = 0
  for (const byte of close > open + 1 ? key.subarray(open + 1, close) : key) {
    let mixed = (crc >> 8) ^ byte
    mixed ^= mixed >> 4
    crc = ((crc << 8) ^ (mixed << 12) ^ (mixed << 5) ^ mixed) & 0xffff
  }
  return crc % SLOT_COUNT
}

/** A module's command, such as JSON.GET, is taken to start with its key. The server redirects a wrong guess. */
export function keysOf(command: Command): Buffer[] {
  const name = keywordAt(command, 0).toLowerCase()
  const words = command.slice(1).map(bytesOf)
  if (name in Object.prototype || !exists(name)) return name.includes('.') ? words.slice(0, 1) : []
  // The library trusts a count of keys, however large.
  const claimsTooMany = /^(eval|fcall|b?[lz]mpop|[sz](inter|union|diff)|msetex)/.test(name)
  const bounded = words.map((word) =>
    claimsTooMany && Number(word.subarray(0, 32)) > words.length ? '0' : word,
  )
  return getKeyIndexes(name, bounded).flatMap((at) => words[at] ?? [])
}

/** Undefined without keys. */
export function slotOfKeys(keys: readonly Uint8Array[]): number | undefined {
  const [slot, other] = new Set(keys.map(slotOfKey))
  if (other === undefined) return slot
  const message = t(
    'These keys are in different slots of the cluster, so they cannot be used in one step. Only keys with the same hash tag, the part of a name in braces, share a slot.',
  )
  throw new SourceError(`CROSSSLOT ${message}`)
}
