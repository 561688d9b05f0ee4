import type { FilterScope } from '../../api/editors/collections'
import { globContaining } from '../typed-input'
import { pairsOf } from './items'
import type { OpenKey } from './open-key'
import { scanReply, scanStep, type ScanStep } from './scan'

/** Plain text to look for, in either ASCII case. Empty text lets everything through. */
export interface NameFilter {
  filter: Uint8Array
  scope: FilterScope
}

export function readsValues({ filter, scope }: NameFilter): boolean {
  return filter.length > 0 && scope !== 'names'
}

/** As `scanStep`, for the names that pass. MATCH sees only names, so values are compared here. */
export async function filteredStep(
  key: OpenKey,
  cursor: string,
  batch: number,
  wanted: NameFilter,
): Promise<ScanStep> {
  const { filter, scope } = wanted
  if (!readsValues(wanted))
    return scanStep(key, cursor, batch, filter.length > 0 ? globContaining(filter) : null)
  const contains = containing(filter)
  const { next, found } = await scanReply(key, cursor, ['COUNT', batch])
  const passing = pairsOf(found).filter(
    ([name, value]) => contains(value) || (scope === 'both' && contains(name)),
  )
  return { next, names: passing.map(([name]) => name) }
}

/** Tells whether bytes contain `text`, in either ASCII case. */
export function containing(text: Uint8Array): (bytes: Uint8Array) => boolean {
  const sought = lowerCase(text)
  return (bytes) => lowerCase(bytes).includes(sought)
}

function lowerCase(bytes: Uint8Array): Buffer {
  const lowered = Buffer.from(bytes)
  for (let at = 0; at < lowered.length; at++) if (lowered[at]! >= 65 && lowered[at]! <= 90) lowered[at]! += 32
  return lowered
}
