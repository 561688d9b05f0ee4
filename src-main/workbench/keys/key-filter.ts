import type { KeyFilter } from '../../api/keys'
import { globContaining } from '../typed-input'

export const noFilter: KeyFilter = { text: new Uint8Array(0), glob: false, type: null }

/** The glob that names must match, or null if any will do. */
export function patternOf({ text, glob }: KeyFilter): Buffer | null {
  if (text.length === 0) return null
  return glob ? Buffer.from(text) : globContaining(text)
}

/** Equal for filters that let the same keys through in the same way. */
export function filterId(filter: KeyFilter): string {
  return `${filter.type ?? ''}/${patternOf(filter)?.toString('latin1') ?? ''}`
}
