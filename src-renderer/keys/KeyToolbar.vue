<script setup lang="ts">
import { Asterisk, Plus, Search } from '@lucide/vue'
import { NInput, type InputInst } from 'naive-ui'
import { computed, onScopeDispose, ref, useTemplateRef, watch } from 'vue'
import type { ShownType } from '../../src-main/api/common'
import { onMenuAction } from '../api/subscriptions'
import CsvImportButton from '../csv/CsvImportButton.vue'
import { useLocalStore } from '../shell/local-store'
import { useTabs } from '../shell/tabs'
import { useWorkspace } from '../shell/workspace'
import { formatCountOf } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import { useKeyTree, type FilterForm } from './key-tree'
import PickerMenu from './PickerMenu.vue'
import { typeOptions } from './type-options'

const emit = defineEmits<{ create: []; leaveFilter: [] }>()

/** Each new filter scans the database, so it waits for a pause in the typing. */
const typingPause = 150

const workspace = useWorkspace()
const store = useLocalStore()
const tabs = useTabs()
const tree = useKeyTree()
const readOnly = useReadOnly()
const input = useTemplateRef<InputInst>('input')

const databases = computed(() =>
  (tabs.contents?.keyCounts ?? store.status?.keyCounts ?? []).map((keys, db) => ({
    value: db,
    label: `db${db}`,
    figure: keys > 0 ? formatCountOf(keys, 'key') : '',
  })),
)
const types: { value: ShownType | 'all'; label: string }[] = [
  { value: 'all', label: 'All types' },
  ...typeOptions,
]
const type = computed({
  get: () => tree.filter.type ?? 'all',
  set: (chosen) => apply({ type: chosen === 'all' ? null : chosen }),
})
const typeLabel = computed(() => types.find(({ value }) => value === type.value)?.label)

const text = ref(tree.filter.text)
let timer: ReturnType<typeof setTimeout> | undefined

function apply(change: Partial<FilterForm> = {}): void {
  clearTimeout(timer)
  tree.filter = { ...tree.filter, text: text.value, ...change }
}

function applyText(): void {
  if (text.value !== tree.filter.text) apply()
}

function onInput(typed: string): void {
  text.value = typed
  clearTimeout(timer)
  if (typed === '') applyText()
  else timer = setTimeout(applyText, typingPause)
}

function onKeydown(event: KeyboardEvent): void {
  if (event.isComposing) return
  if (event.key === 'Escape') onInput('')
  if (event.key !== 'Enter' && event.key !== 'ArrowDown') return
  event.preventDefault()
  applyText()
  emit('leaveFilter')
}

watch(
  () => tree.filter,
  (filter) => (text.value = filter.text),
)
onScopeDispose(() => clearTimeout(timer))
onMenuAction('find-key', () => input.value?.select())
</script>

<template>
  <div class="toolbar">
    <PickerMenu
      :label="`Database: db${workspace.database.db}`"
      :choices="databases"
      :model-value="workspace.database.db"
      @update:model-value="workspace.selectDatabase"
    >
      db{{ workspace.database.db }}
    </PickerMenu>
    <PickerMenu v-model="type" :label="`Type: ${typeLabel}`" :choices="types">{{ typeLabel }}</PickerMenu>
    <span class="spacer" />
    <CsvImportButton label="New key from CSV" :database="workspace.database" @imported="workspace.showKey" />
    <IconButton v-if="!readOnly" :icon="Plus" label="New key" @click="emit('create')" />
  </div>
  <div class="toolbar" role="search">
    <NInput
      ref="input"
      size="small"
      class="data"
      clearable
      :value="text"
      :placeholder="tree.filter.glob ? 'Pattern, as in user:*' : 'Filter by name'"
      :input-props="{ 'aria-label': 'Filter keys', spellcheck: false }"
      @update:value="onInput"
      @keydown="onKeydown"
    >
      <template #prefix><Search :size="13" class="muted" aria-hidden="true" /></template>
    </NInput>
    <IconButton
      :icon="Asterisk"
      label="Match as a glob pattern"
      :aria-pressed="tree.filter.glob"
      @click="apply({ glob: !tree.filter.glob })"
    />
  </div>
</template>
