import { z } from 'zod'
import { keyRef } from '../common'
import { takes } from '../method'

/** What a value looks like, going by a few bounded reads. */
export type Likeness =
  | { kind: 'hyperloglog' }
  | { kind: 'text'; length: number }
  | { kind: 'binary'; length: number; head: Uint8Array }
  | { kind: 'positions' }
  /** Valid as positions, and as recent times in microseconds too. */
  | { kind: 'timestamps' }
  | { kind: 'scores' }

export const viewMethods = {
  'view.likeness': takes(keyRef.extend({ type: z.enum(['string', 'zset']) })).returns<Likeness>(),
}
