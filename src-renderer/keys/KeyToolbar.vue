<script setup lang="ts">
import { Asterisk, Plus, Search } from '@lucide/vue'
import { NInput, type InputInst } from 'naive-ui'
import { nextTick, onScopeDispose, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { OpaqueType } from '../../src-main/api/common'
import { call } from '../api/client'
import CsvImportButton from '../csv/CsvImportButton.vue'
import { useAction } from '../shell/actions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import { useDatabases } from './databases'
import { useKeyTree, type FilterForm } from './key-tree'
import PickerMenu from './PickerMenu.vue'
import TypePicker from './TypePicker.vue'

const emit = defineEmits<{ create: []; leaveFilter: [] }>()

/** Each new filter goes through all names, so it waits for a pause in the typing. */
const typingPause = 150

const workspace = useWorkspace()
const pages = useLayout()
const tree = useKeyTree()
const readOnly = useReadOnly()
const input = useTemplateRef<InputInst>('input')

const databases = useDatabases()
const opaqueTypes = shallowRef<OpaqueType[]>([])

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

/** It takes a pass over the keys, so it is asked only as the menu opens. */
async function findOpaqueTypes(): Promise<void> {
  const result = await call('database.opaqueTypes', workspace.database)
  if (result.ok) opaqueTypes.value = result.value
}

async function focusFilter(): Promise<void> {
  pages.showPage('keys')
  await nextTick()
  input.value?.select()
}

watch(
  () => tree.filter,
  (filter) => (text.value = filter.text),
)
onScopeDispose(() => clearTimeout(timer))
useAction({
  id: 'find-key',
  title: t('Filter keys by name'),
  icon: Search,
  shortcut: 'Mod+F',
  run: focusFilter,
})
</script>

<template>
  <div class="toolbar">
    <PickerMenu
      :label="t('Database: db{db}', workspace.database)"
      :choices="databases"
      :model-value="workspace.database.db"
      @update:model-value="workspace.selectDatabase"
    >
      db{{ workspace.database.db }}
    </PickerMenu>
    <TypePicker
      :model-value="tree.filter.type"
      :opaque-types="opaqueTypes"
      @open="findOpaqueTypes"
      @update:model-value="apply({ type: $event })"
    />
    <span class="spacer" />
    <CsvImportButton
      :label="t('New key from CSV')"
      :database="workspace.database"
      @imported="workspace.showKey"
    />
    <IconButton v-if="!readOnly" :icon="Plus" :label="t('New key')" @click="emit('create')" />
  </div>
  <div class="toolbar" role="search">
    <NInput
      ref="input"
      size="small"
      class="data"
      clearable
      :value="text"
      :placeholder="tree.filter.glob ? t('Pattern, as in user:*') : t('Filter by name')"
      :input-props="{ 'aria-label': t('Filter keys'), spellcheck: false }"
      @update:value="onInput"
      @keydown="onKeydown"
    >
      <template #prefix><Search :size="13" class="muted" aria-hidden="true" /></template>
    </NInput>
    <IconButton
      :icon="Asterisk"
      :label="t('Match as a glob pattern')"
      :aria-pressed="tree.filter.glob"
      @click="apply({ glob: !tree.filter.glob })"
    />
  </div>
</template>
