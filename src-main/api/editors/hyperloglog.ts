import { z } from 'zod'
import { bytes, keyRef } from '../common'
import { takes } from '../method'

export interface Sketch {
  estimate: string
  encoding: 'sparse' | 'dense'
  bytes: number
  /** How many registers hold each value, from 0 up to the highest that any holds. */
  histogram: number[]
}

interface SketchPreview {
  before: Sketch
  estimate: string
  /** How many registers would rise. With none, nothing would change. */
  raised: number
  /** The estimate of each key that is merged in. */
  sources: string[]
}

const elements = z.array(bytes).max(10_000)
/** Names in the same database. */
const sources = z.array(bytes).max(100)

export const hyperLogLogMethods = {
  /** `misfit` tells the user why the string is no HyperLogLog. */
  'hyperloglog.read': takes(keyRef).returns<Sketch | { misfit: string }>(),
  /** What adding and merging would come to. Writes nothing. */
  'hyperloglog.preview': takes(keyRef.extend({ elements, sources })).returns<SketchPreview>(),
  'hyperloglog.add': takes(keyRef.extend({ elements: elements.min(1) })).returns<null>(),
  'hyperloglog.merge': takes(keyRef.extend({ sources: sources.min(1) })).returns<null>(),
}
