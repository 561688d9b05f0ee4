import { z } from 'zod'
import { keyRef } from '../common'
import { takes } from '../method'

export interface OpaqueContents {
  /** As TYPE names it. */
  typeName: string
  /** What the value takes in a snapshot, or in a server's memory. */
  bytes: number
  /** One part of a RedisJSON value, indented. Null for any other type, and for contents that make no sense. */
  json: { text: string; number: number; parts: number } | null
}

export const opaqueMethods = {
  /** Parts are counted from 0. Past the last part, the answer is the last. */
  'opaque.read': takes(keyRef.extend({ number: z.int().nonnegative() })).returns<OpaqueContents>(),
}
