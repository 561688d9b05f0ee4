import { z } from 'zod'
import { bytes, keyRef, keyTypes, type KeyType, type ShownType } from '../common'
import { takes } from '../method'
import type { Item } from './value'

export interface SuggestedKey {
  name: Uint8Array
  type: KeyType
}

/** The open key comes first, then `others`. A sorted set's others may be plain sets, whose members score 1. */
const combination = keyRef.extend({
  type: z.enum(['set', 'zset']),
  operation: z.enum(['intersect', 'unite', 'subtract']),
  others: z.array(bytes).min(1).max(100),
  /** One for each key, and 1 where there is none. These two count only where sorted sets are not subtracted. */
  weights: z.array(z.string()).default([]),
  aggregate: z.enum(['SUM', 'MIN', 'MAX']).default('SUM'),
})
export type Combination = z.infer<typeof combination>

export interface CombinedRow {
  member: Item
  score: string | null
}

export interface CombinationPreview {
  count: number
  /** Some of the members: of a sorted set, those with the highest scores. */
  rows: CombinedRow[]
  /** A key was written while it was read, so the count is not of one moment. */
  changedMeanwhile: boolean
}

/** What storing would do to a target that exists. An empty result deletes it. */
const loss = z.enum(['replace', 'delete'])

export type StoreOutcome =
  | { stored: number }
  /** Nothing was written. `length` is null for an opaque type. */
  | { would: z.infer<typeof loss>; type: ShownType; length: number | null }

export const combineMethods = {
  /**
   * Other keys of the database whose names contain `text`. Each call goes a stretch further from `cursor`, and
   * answers with a null one at the end. The key of exactly that name comes first.
   */
  'combine.suggest': takes(
    keyRef.extend({
      types: z.array(z.enum(keyTypes)).min(1),
      text: bytes.refine((text) => text.length <= 4096, 'a search can be 4,096 bytes long at most'),
      cursor: z.string().regex(/^\d+$/).nullable(),
    }),
  ).returns<{ keys: SuggestedKey[]; cursor: string | null }>(),
  'combine.preview': takes(combination.extend({ job: z.string() })).returns<CombinationPreview>(),
  /** A target that is replaced keeps its expiry. */
  'combine.store': takes(
    combination.extend({ target: bytes, agreed: loss.nullable() }),
  ).returns<StoreOutcome>(),
}
