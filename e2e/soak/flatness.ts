/** What may be added between the first and the last third of the samples. */
const ALLOWED_GROWTH = { serverMegabytes: 12, heapMegabytes: 1.5, domNodes: 300, listeners: 60 }

export type Sample = Record<keyof typeof ALLOWED_GROWTH, number>

/**
 * Compares the lowest readings. V8 lets some 64 MB of dead buffers gather before it collects them, so the server's
 * size is a sawtooth, and it is the floor that a leak lifts.
 */
export function judge(samples: Sample[]) {
  const third = Math.ceil(samples.length / 3)
  return Object.entries(ALLOWED_GROWTH).map(([measure, allowed]) => {
    const values = samples.map((sample) => sample[measure])
    const [early, late] = [Math.min(...values.slice(0, third)), Math.min(...values.slice(-third))]
    return { measure, early, late, allowed, isFlat: late - early <= allowed }
  })
}
