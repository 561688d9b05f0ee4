import { z } from 'zod'
import { bytes, keyRef, rowRange } from '../common'
import { takes } from '../method'

/** An `Excerpt` that can be named back to the workbench: one that was cut has a digest of the whole. */
export const item = z.object({ head: bytes, length: z.int().nonnegative(), digest: z.string().optional() })
export type Item = z.infer<typeof item>

export const pageRequest = keyRef.extend({ range: rowRange })

export const entryId = z.string().regex(/^\d{1,20}-\d{1,20}$/, 'expected an entry ID')

/** `layout` stands for which element has which index, so it outlasts a push at the tail but not a pop at the head. */
export const listPosition = z.object({ index: z.int().nonnegative(), layout: z.string() })

/** Where in a key some bytes are kept. */
export const place = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('string') }),
  listPosition.extend({ kind: z.literal('element') }),
  z.object({ kind: z.literal('fieldName'), field: item }),
  z.object({ kind: z.literal('fieldValue'), field: item }),
  z.object({ kind: z.literal('setMember'), member: item }),
  z.object({ kind: z.literal('rankedMember'), member: item }),
  /** Can only be read. */
  z.object({ kind: z.literal('entryValue'), id: entryId, nth: z.int().nonnegative() }),
])
export type Place = z.infer<typeof place>

/** A stretch of a value whose whole has `length` bytes. A value of up to 4 MB is its own only part. */
export const part = z.object({ bytes, offset: z.int().nonnegative(), length: z.int().nonnegative() })
export type Part = z.infer<typeof part>

export const valueMethods = {
  /** Parts are counted from 0. Past the last part, the answer is the last. */
  'value.read': takes(keyRef.extend({ place, number: z.int().nonnegative() })).returns<
    Part & { number: number; parts: number }
  >(),
  /** Puts `bytes` where `seen` is. The rest of the value, its expiry and its score stay. */
  'value.write': takes(
    keyRef.extend({ place, seen: part, bytes, overwrite: z.boolean().default(false) }),
  ).returns<null>(),
}
