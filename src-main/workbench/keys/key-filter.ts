import type { KeyFilter } from '../../api/keys'

export const noFilter: KeyFilter = { text: new Uint8Array(0), glob: false, type: null }

/** The glob that names must match, or null if any will do. In literal text, every byte stands for itself. */
export function patternOf({ text, glob }: KeyFilter): Buffer | null {
  if (text.length === 0) return null
  if (glob) return Buffer.from(text)
  const escaped = Buffer.from(text)
    .toString('latin1')
    .replace(/[*?[\]\\]/g, '\\$&')
  return Buffer.from(`*${escaped}*`, 'latin1')
}

/** Equal for filters that let the same keys through in the same way. */
export function filterId(filter: KeyFilter): string {
  return `${filter.type ?? ''}/${patternOf(filter)?.toString('latin1') ?? ''}`
}
