import { Bytes, type Dispose } from '../../../../engine'
import type { KeyFilter, KeyLayout } from '../../../api/keys'
import type { Source } from '../../../sources/source'
import { Pace } from '../../browsing/pace'
import { wrapBytes } from '../../wrap-bytes'
import { filterId } from '../key-filter'
import { FolderTree } from './folder-tree'
import { KeyIndex } from './key-index'
import { measureKeys, measuresAtHand } from './measures'
import { RankedKeys } from './ranked-keys'

export interface IndexUse {
  readonly index: KeyIndex
  dispose: Dispose
}

interface SharedIndex {
  index: KeyIndex
  listeners: Set<() => void>
}

const bySource = new WeakMap<Source, Map<string | symbol, SharedIndex>>()

/** Equal for layouts that one tree serves. */
export function layoutId(layout: KeyLayout): string {
  if ('separator' in layout) return wrapBytes(layout.separator).view().toString('hex')
  return layout.by === 'name' ? '' : layout.by
}

/** Windows that show the same keys in the same way use one index, which goes with the last of them. */
export function useIndex(
  source: Source,
  db: number,
  filter: KeyFilter,
  layout: KeyLayout,
  onChange: () => void,
): IndexUse {
  const indexes = bySource.get(source) ?? new Map<string | symbol, SharedIndex>()
  // A window can hold an order by measure still, so that is its own.
  const id =
    'by' in layout && layout.by !== 'name' ? Symbol() : `${db}/${layoutId(layout)}/${filterId(filter)}`
  const listeners = indexes.get(id)?.listeners ?? new Set()
  const tell = (): void => listeners.forEach((listener) => listener())
  const index =
    indexes.get(id)?.index ?? new KeyIndex(source, db, filter, () => createTree(source, db, layout), tell)
  bySource.set(source, indexes.set(id, { index, listeners: listeners.add(onChange) }))
  return {
    index,
    dispose() {
      listeners.delete(onChange)
      if (listeners.size > 0) return
      indexes.delete(id)
      index.dispose()
    },
  }
}

function createTree(source: Source, db: number, layout: KeyLayout): FolderTree {
  if ('separator' in layout) return new FolderTree(wrapBytes(layout.separator))
  const { by } = layout
  if (by === 'name') return new FolderTree(Bytes.empty)
  const pace = new Pace(source)
  return new RankedKeys((keys) => pace.step(() => measureKeys(source, db, by, keys)), measuresAtHand[by])
}
