import { Bytes, matchesGlob, type KeyAtHand, type TypeName } from '../../../engine'
import type { KeyFilter } from '../../api/keys'
import { globContaining } from '../typed-input'
import { isKeyType } from './describe-key'

export const noFilter: KeyFilter = { text: new Uint8Array(0), glob: false, type: null }

/** The glob that names must match, or null if any will do. */
export function patternOf({ text, glob }: KeyFilter): Buffer | null {
  if (text.length === 0) return null
  return glob ? Buffer.from(text) : globContaining(text)
}

/** As the engine names it, which does not tell one opaque type from another. */
export function typeNameOf({ type }: KeyFilter): TypeName | null {
  return type && (isKeyType(type) ? type : 'opaque')
}

/** Tells whether a key passes. Undefined for a filter on an opaque type, which only a command can tell. */
export function testOf(filter: KeyFilter): ((key: KeyAtHand) => boolean) | undefined {
  const [glob, type] = [patternOf(filter), typeNameOf(filter)]
  const pattern = glob && Bytes.wrap(glob)
  if (type === 'opaque') return undefined
  return (key) => (!pattern || matchesGlob(pattern, key.name)) && (!type || key.type === type)
}

/** Equal for filters that let the same keys through in the same way. */
export function filterId(filter: KeyFilter): string {
  return `${filter.type ?? ''}/${patternOf(filter)?.toString('latin1') ?? ''}`
}
