import { z } from 'zod'
import { keyRef, type KeyType } from './common'
import { takes } from './method'

/** The settings that decide how each type is encoded. */
export const encodingSettings = {
  string: [],
  list: ['list-max-listpack-size', 'list-compress-depth'],
  set: ['set-max-intset-entries', 'set-max-listpack-entries', 'set-max-listpack-value'],
  zset: ['zset-max-listpack-entries', 'zset-max-listpack-value'],
  hash: ['hash-max-listpack-entries', 'hash-max-listpack-value'],
  stream: ['stream-node-max-entries', 'stream-node-max-bytes'],
} as const satisfies Record<KeyType, string[]>
export type EncodingSettingName = (typeof encodingSettings)[KeyType][number]

export interface EncodingSetting {
  name: EncodingSettingName
  value: string
  /** What a server before Redis 7 calls it. */
  olderName?: string
}

/** How close a key is to one limit of its encoding. */
export interface EncodingGauge {
  measure: 'count' | 'longest' | 'size'
  used: number
  limit: number
  /** Null for a limit that no setting moves. */
  setting: string | null
}

export interface EncodingReport {
  /** As OBJECT ENCODING names it. */
  name: string
  formerly: string | null
  why: string
  gauges: EncodingGauge[]
  /** What would change the encoding, and to which. */
  next: string
  settings: EncodingSetting[]
}

export const encodingMethods = {
  'encoding.explain': takes(keyRef).returns<EncodingReport | null>(),
  /** A conflict if the setting is no longer what was `seen`. */
  'encoding.changeSetting': takes(
    z.object({
      source: z.string(),
      name: z.enum(Object.values(encodingSettings).flat()),
      seen: z.string(),
      value: z.string().max(100),
    }),
  ).returns<null>(),
}
