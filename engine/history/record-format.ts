import { Bytes } from '../base/bytes'
import type { Origin } from './change'

// A record is `[header][origin][key][steps…]`, and a step `[kind][which fields follow][fields…]`.
// Bytes are `[length u32][bytes]`. If the length has CUT set, only HEAD_BYTES of them follow.

export const LENGTH_AT = 0
export const TIME_AT = 4
export const SCOPE_AT = 12
export const DB_AT = 13
/** Each is a type's tag, or NO_KEY. */
export const TYPE_BEFORE_AT = 14
export const TYPE_AFTER_AT = 15
/** Each is a 64-bit integer, and 0 for none. */
export const EXPIRY_BEFORE_AT = 16
export const EXPIRY_AFTER_AT = 24
/** How many were written, and how many more were past the limit. */
export const STEPS_AT = 32
export const OMITTED_AT = 36
export const COMMAND_AT = 40
export const ORIGIN_LENGTH_AT = 42
export const SHIFTED_AT = 44
export const HEADER_BYTES = 52

export const NO_KEY = 0xff
export const CUT = 2 ** 31
export const HEAD_BYTES = 256

/** A record that is not of one key has one step, whose numbers say the rest. Its key names a checkpoint. */
export const Scope = { key: 0, part: 1, database: 2, gap: 3 } as const
export type Scope = (typeof Scope)[keyof typeof Scope]

export const Has = { name: 1, before: 2, after: 4, was: 8, is: 16, at: 32 } as const

const LONGEST_NAME = 128

/** Every record copies its origin, which is fastest by whole words. The last may have bytes to spare. */
export interface EncodedOrigin {
  readonly length: number
  readonly words: Int32Array
}

/** No part can hold a line break: Redis allows none in the name of a client or a function. */
export function encodeOrigin({ kind, name, address, script }: Origin): EncodedOrigin {
  const parts = [kind, name, address, ...(script ? [script.command, script.name] : [])]
  const text = parts.map((part) => part.slice(0, LONGEST_NAME)).join('\n')
  const words = new Int32Array(Math.ceil(text.length / 4))
  return { length: Buffer.from(words.buffer).write(text, 'latin1'), words }
}

export function decodeOrigin(bytes: Bytes): Origin {
  const [kind, name = '', address = '', command, script = ''] = bytes.toString().split('\n')
  return {
    kind: kind as Origin['kind'],
    name,
    address,
    ...(command && { script: { command, name: script } }),
  }
}

export function originAt(page: Buffer, start: number): Bytes {
  const from = start + HEADER_BYTES
  return new Bytes(page, from, from + page.readUInt16LE(start + ORIGIN_LENGTH_AT))
}

/** Command names are few, so a record holds a number for its own. */
const commandNames: string[] = []
const commandNumbers = new Map<string, number>()

export function numberOfCommand(name: string): number {
  let number = commandNumbers.get(name)
  if (number === undefined) commandNumbers.set(name, (number = commandNames.push(name) - 1))
  return number
}

export function commandAt(page: Buffer, start: number): string {
  return commandNames[page.readUInt16LE(start + COMMAND_AT)]!
}
