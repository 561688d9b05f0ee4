import { z } from 'zod'
import { keyRef } from '../common'
import { takes } from '../method'

/** What a value looks like, going by a few bounded reads. */
export type Likeness =
  | { kind: 'hyperloglog' }
  /** Neither text nor a known format. `length` is in bytes. */
  | { kind: 'bits'; length: number }
  | { kind: 'positions' }
  /** Valid as positions, and as recent times in microseconds too. */
  | { kind: 'timestamps' }
  | { kind: 'plain' }

export const viewMethods = {
  'view.likeness': takes(keyRef.extend({ type: z.enum(['string', 'zset']) })).returns<Likeness>(),
}
