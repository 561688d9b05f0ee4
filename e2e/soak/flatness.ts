import { median } from '../bench/report'

/** What may be added between the first and the last third of the samples. */
const ALLOWED_GROWTH = {
  residentMB: 12,
  storeHeapMB: 1.5,
  storeBuffersMB: 3,
  windowHeapMB: 1.5,
  nodes: 300,
  listeners: 60,
}

export type Sample = Record<keyof typeof ALLOWED_GROWTH, number>

/** Compares medians, since a rewrite of the log lifts single samples. */
export function judge(samples: Sample[]) {
  const third = Math.ceil(samples.length / 3)
  return Object.entries(ALLOWED_GROWTH).map(([measure, allowed]) => {
    const values = samples.map((sample) => sample[measure])
    const [early, late] = [median(values.slice(0, third)), median(values.slice(-third))]
    return { measure, early, late, allowed, isFlat: late - early <= allowed }
  })
}
