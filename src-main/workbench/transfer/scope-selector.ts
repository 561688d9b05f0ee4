import { matchesGlob, type Bytes, type ExportOptions } from '../../../engine'
import type { ExportScope } from '../../api/snapshots'
import { KeySelection } from '../keys/bulk/key-selection'
import { shownType } from '../keys/describe-key'
import { noFilter, patternOf } from '../keys/key-filter'
import { wrapBytes } from '../wrap-bytes'

/** `admits` has the last word on each key that is in the scope. */
export function selectorOf(
  { db, filter, selection }: ExportScope,
  admits: (key: Bytes) => boolean,
): ExportOptions['selects'] {
  if (db === undefined && !filter && !selection) return undefined
  const glob = patternOf(filter ?? noFilter)
  const pattern = glob && wrapBytes(glob)
  const selected = selection && new KeySelection(selection)
  return (keyDb, key, { typeName }) =>
    keyDb === (db ?? keyDb) &&
    (!filter?.type || shownType(typeName) === filter.type) &&
    (!pattern || matchesGlob(pattern, key)) &&
    (!selected || selected.has(key)) &&
    admits(key)
}
