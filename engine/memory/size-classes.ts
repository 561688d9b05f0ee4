/** Every block starts on a multiple of this, so that doubles in it are aligned. */
export const ALIGNMENT = 8

const EVENLY_SPACED_UP_TO = 128
const EVEN_CLASSES = EVENLY_SPACED_UP_TO / ALIGNMENT

/** Sizes go up by 8 to 128, then by four steps to each doubling: at most a fifth of a block is slack. */
export function sizeClassOf(size: number): number {
  if (size <= EVENLY_SPACED_UP_TO) return size === 0 ? 0 : (size - 1) >>> 3
  const power = 31 - Math.clz32(size - 1)
  return EVEN_CLASSES + (power - 7) * 4 + (((size - 1) >>> (power - 2)) & 3)
}

export function capacityOfClass(sizeClass: number): number {
  if (sizeClass < EVEN_CLASSES) return (sizeClass + 1) * ALIGNMENT
  const step = sizeClass - EVEN_CLASSES
  return (5 + (step & 3)) << (5 + (step >>> 2))
}
