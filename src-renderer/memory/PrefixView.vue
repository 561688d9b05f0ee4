<script setup lang="ts">
import { ChevronRight } from '@lucide/vue'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { FolderEntry, MemoryReport } from '../../src-main/api/memory'
import { call } from '../api/client'
import { showName } from '../keys/key-name'
import DataGrid from '../ui/grid/DataGrid.vue'
import { formatCount, formatSize } from '../ui/format'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import { idOfEntry, nameOfEntry } from './folder-entries'
import NameCell from './NameCell.vue'
import ShareCell from './ShareCell.vue'
import { canOpen, formatShare, openKey } from './sized-keys'
import TreeMap from './TreeMap.vue'

const props = defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

const grid = useTemplateRef('grid')
/** `trail` has the path of each folder from the root down to this one. */
const folder = shallowRef({ trail: [new Uint8Array()] as Uint8Array[], entries: [] as FolderEntry[] })
const pathLength = computed(() => folder.value.trail.at(-1)!.length)
const memoryBytes = computed(() => folder.value.entries.reduce((sum, entry) => sum + entry.memoryBytes, 0))
const selected = ref<string | null>(null)
let wanted = folder.value.trail

// A folder has few enough entries to come whole.
const rows = usePagedRows<FolderEntry>({
  async fetch() {
    const trail = wanted
    const result = await call('memory.folder', { report: props.report.name, path: trail.at(-1)! })
    if (!result.ok) {
      // After a new run, the folder may be gone.
      if (result.error.code === 'gone' && trail.length > 1) void show(trail.slice(0, -1))
      return result
    }
    folder.value = { trail, entries: result.value }
    return { ok: true, value: { total: result.value.length, start: 0, rows: result.value } }
  },
  idOf: idOfEntry,
})
watch(() => props.report.name, rows.reloadQuietly, { immediate: true })

function show(trail: Uint8Array[]): Promise<void> {
  wanted = trail
  selected.value = null
  return rows.reset()
}

function open(entry: FolderEntry): void {
  if (entry.kind === 'folder') void show([...folder.value.trail, entry.path])
  else if (entry.kind === 'key') openKey(entry)
}

async function goUpTo(depth: number): Promise<void> {
  const { trail } = folder.value
  const left = trail[depth + 1]
  if (depth < 0 || !left) return
  await show(trail.slice(0, depth + 1))
  select(idOfEntry({ kind: 'folder', path: left, type: null, keys: 0, memoryBytes: 0 }))
}

function select(id: string | null): void {
  selected.value = id
  const placed = rows.find(id)
  if (placed) grid.value?.reveal(placed.index)
}

function nameOf(entry: FolderEntry): string {
  const name = nameOfEntry(entry, pathLength.value)
  return props.showsDatabase && entry.kind === 'key' ? `${name}  (db${entry.db})` : name
}

const shareOf = (entry: FolderEntry): number => entry.memoryBytes / memoryBytes.value
const columns: Column<FolderEntry>[] = [
  { id: 'name', title: t('Prefix or key'), width: 160, grow: 1, text: nameOf },
  { id: 'keys', title: t('Keys'), width: 100, numeric: true, text: ({ keys }) => formatCount(keys) },
  { id: 'memory', title: t('Memory'), width: 90, numeric: true, text: (row) => formatSize(row.memoryBytes) },
  { id: 'share', title: t('Share'), width: 160, numeric: true, text: (row) => formatShare(shareOf(row)) },
]
</script>

<template>
  <div class="prefix-view" @keydown.backspace="goUpTo(folder.trail.length - 2)">
    <nav :aria-label="t('Prefix')">
      <template v-for="(path, depth) in folder.trail" :key="depth">
        <ChevronRight v-if="depth > 0" :size="13" class="muted" aria-hidden="true" />
        <button
          type="button"
          class="truncate"
          :class="{ data: depth > 0 }"
          :aria-current="depth === folder.trail.length - 1 ? 'location' : undefined"
          @click="goUpTo(depth)"
          v-text="depth === 0 ? t('All keys') : showName(path.subarray(folder.trail[depth - 1]!.length))"
        />
      </template>
      <span class="spacer" />
      <span class="number muted">{{ formatSize(memoryBytes) }}</span>
    </nav>
    <TreeMap
      :entries="folder.entries"
      :path-length="pathLength"
      :selected="selected"
      @update:selected="select"
      @open="open"
    />
    <DataGrid
      ref="grid"
      v-model:selected="selected"
      :label="t('Memory by prefix')"
      :rows="rows"
      :columns="columns"
      @activate="open"
    >
      <template #cell-name="{ row }">
        <span v-if="row.kind === 'rest'" class="rest muted">{{ nameOf(row) }}</span>
        <NameCell
          v-else
          :name="nameOf(row)"
          :type="row.kind === 'key' ? row.type : undefined"
          :opens="row.kind === 'folder' || canOpen(row)"
          @open="open(row)"
        />
      </template>
      <template #cell-share="{ row }"><ShareCell :share="shareOf(row)" /></template>
    </DataGrid>
  </div>
</template>

<style scoped>
.prefix-view {
  display: grid;
  flex: 1;
  grid-template: 34px minmax(0, 3fr) minmax(0, 2fr) / minmax(0, 1fr);
  min-height: 0;
}

nav {
  display: flex;
  align-items: center;
  padding: 0 14px 0 10px;
  white-space: nowrap;
}

button {
  padding: 2px 5px;
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--accent);
  cursor: pointer;
}

button:not(.data) {
  font: inherit;
}

button[aria-current] {
  color: inherit;
  font-weight: 600;
  cursor: default;
}

.tree-map {
  margin: 0 12px 12px;
}

.data-grid {
  border-top: 1px solid var(--border);
}

.rest {
  margin-left: 23px;
  font-family: var(--font-ui);
}
</style>
