import { z } from 'zod'
import { bytes, keyRef, type Page } from '../common'
import { takes } from '../method'
import { pageRequest } from './value'

/** A string has at most 512 MB. */
const bitOffset = z.int().min(0).max(0xffff_ffff)

/** Some of a string's bytes, from `start` on. */
export interface BitWindow {
  start: number
  bytes: Uint8Array
  /** Of the whole string. */
  length: number
}

const fieldType = z
  .object({ signed: z.boolean(), width: z.int().min(1).max(64) })
  .refine(({ signed, width }) => signed || width < 64, 'expected at most 63 bits without a sign')
export type FieldType = z.infer<typeof fieldType>

const overflow = z.enum(['WRAP', 'SAT', 'FAIL'])
export type Overflow = z.infer<typeof overflow>

export interface BitRecord {
  index: number
  /** One for each field. */
  values: string[]
}

interface RecordPage extends Page<BitRecord> {
  /** Of the string, in bytes. */
  length: number
}

export interface FieldOutcome {
  value: string
  /** The number did not fit, and so was wrapped or saturated. */
  overflowed: boolean
}

const fieldWrite = keyRef.extend({ type: fieldType, offset: bitOffset, overflow })

export const bitMethods = {
  'bitmap.read': takes(
    keyRef.extend({ start: z.int().nonnegative(), count: z.int().min(1).max(65_536) }),
  ).returns<BitWindow>(),
  /** How many bits are set. For a long value that keeps changing, the answer takes its time. */
  'bitmap.count': takes(keyRef).returns<number>(),
  /** The nearest set bit that way, `from` itself included. */
  'bitmap.seek': takes(keyRef.extend({ from: z.int(), direction: z.enum(['next', 'previous']) })).returns<
    number | null
  >(),
  /** The user saw the opposite of `to`. Past the end, the value grows. */
  'bitmap.flip': takes(keyRef.extend({ offset: bitOffset, to: z.boolean() })).returns<null>(),

  /** The first of `patterns` that the key's name matches, and a pattern for the key and its likes. */
  'bitfield.pattern': takes(keyRef.extend({ patterns: z.array(bytes).max(1000) })).returns<{
    matching: number | null
    proposed: Uint8Array
  }>(),
  /** `types` repeat for as long as the value lasts. */
  'bitfield.page': takes(
    pageRequest.extend({ types: z.array(fieldType).min(1).max(64) }),
  ).returns<RecordPage>(),
  'bitfield.set': takes(fieldWrite.extend({ seen: z.string(), value: z.string() })).returns<FieldOutcome>(),
  /** Adds to whatever the number is by now. */
  'bitfield.increment': takes(fieldWrite.extend({ by: z.string() })).returns<FieldOutcome>(),
}
