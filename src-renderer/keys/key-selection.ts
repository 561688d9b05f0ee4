import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { Failure } from '../../src-main/api/method'
import type { SelectionMark, TreeRow } from '../../src-main/api/keys'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { bytesToText } from '../ui/bytes'
import { useKeyLayout } from './key-layout'
import { rowId, useKeyTree } from './key-tree'

export const everything: SelectionMark = { kind: 'folder', path: new Uint8Array(0), selected: true }

/** The rows that are selected in the key tree. A folder stands for all its keys that pass the filter. */
export const useKeySelection = defineStore('key-selection', () => {
  const workspace = useWorkspace()
  const layout = useKeyLayout()
  const tree = useKeyTree()
  /** The row that the keyboard acts on. */
  const cursor = shallowRef<TreeRow | null>(null)
  /** By row id. Null while the selection is just the cursor. */
  const marksById = shallowRef<ReadonlyMap<string, SelectionMark> | null>(null)
  const marks = computed(() => marksById.value && [...marksById.value.values()])
  /** Of the keys that `marks` stand for. */
  const count = shallowRef<number | null>(null)
  /** Where a range starts. */
  let anchor: TreeRow | null = null
  let gestures = 0

  /** A folder is just a prefix here, so its mark also holds in the flat list. */
  const folderLengths = computed(() => {
    const lengths = marks.value?.filter(({ kind }) => kind === 'folder').map(({ path }) => path.length)
    return [...new Set(lengths)].sort((a, b) => a - b)
  })

  function has(row: TreeRow): boolean {
    const above = folderLengths.value
      .filter((length) => length <= row.path.length)
      .map((length) => rowId({ kind: 'folder', path: row.path.subarray(0, length) }))
    const nearest = [...above, rowId(row)].findLast((id) => marksById.value?.has(id))
    return nearest !== undefined && marksById.value!.get(nearest)!.selected
  }

  function setMarks(all: readonly SelectionMark[] | null): void {
    gestures++
    marksById.value = all && new Map(all.map((mark) => [rowId(mark), mark]))
  }

  function selectOnly(row: TreeRow | null): void {
    cursor.value = anchor = row
    setMarks(null)
  }

  /** Moves the cursor and leaves the selection as it is. */
  function passTo(row: TreeRow): void {
    const from = cursor.value
    // A folder that was clicked open was on the way to its keys, and not meant as all of them.
    const isMeant = from && (from.kind === 'key' || !tree.isOpen(from.path))
    if (!marks.value) setMarks(isMeant ? [{ kind: from.kind, path: from.path, selected: true }] : [])
    cursor.value = row
  }

  function toggle(row: TreeRow): void {
    passTo(row)
    anchor = row
    const { kind, path } = row
    const inside = kind === 'folder' ? bytesToText(path) : null
    const others = marks.value!.filter(
      (mark) => inside === null || !bytesToText(mark.path).startsWith(inside),
    )
    setMarks([...others, { kind, path, selected: !has(row) }])
  }

  /** Selects the rows from the anchor to this one. */
  async function extendTo(row: TreeRow): Promise<Failure | null> {
    cursor.value = row
    const gesture = ++gestures
    const result = await call('tree.placesBetween', { ...tree.treeQuery(), ends: [(anchor ??= row), row] })
    if (gesture !== gestures) return null
    if (result.ok) setMarks(result.value.map((place) => ({ ...place, selected: true })))
    return result.ok ? null : result.error
  }

  watch([() => workspace.database, () => tree.filter, () => layout.separator], () => setMarks(null), {
    flush: 'sync',
  })
  watch([marks, () => tree.summary], async ([selection]) => {
    const result = selection && (await call('tree.countSelected', { ...tree.query, selection }))
    if (selection === marks.value) count.value = result?.ok ? result.value : null
  })

  return {
    cursor,
    marks,
    count,
    has,
    selectOnly,
    passTo,
    toggle,
    extendTo,
    selectAll: () => setMarks([everything]),
  }
})
