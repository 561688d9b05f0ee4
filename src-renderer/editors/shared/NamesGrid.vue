<script setup lang="ts" generic="Row">
import { SearchX } from '@lucide/vue'
import { computed, onScopeDispose, ref, shallowRef, useTemplateRef, watch } from 'vue'
import type { FilteredPage, FilteredRequest } from '../../../src-main/api/editors/collections'
import type { Item } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { useLiveRefresh } from '../../shell/workspace'
import { bytesToText, excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatCountOf } from '../../ui/format'
import type { Column, RowAction } from '../../ui/grid'
import AddButton from './AddButton.vue'
import { deleteAction, describeDeletion, identityOf, useEditHint } from './cells'
import CsvButtons from './CsvButtons.vue'
import { useEditor, useEditorRows, type FormField } from './editor'
import EditorFrame from './EditorFrame.vue'
import SearchInput from './SearchInput.vue'

/** The editor of a hash or a set: named rows that can be filtered, added and deleted. */
const props = defineProps<{
  type: 'hash' | 'set'
  label: string
  noun: string
  columns: Column<Row>[]
  open: RowAction<Row>
  /** What adding asks for. The first is the name. */
  fields: FormField[]
  nameOf: (row: Row) => Item
  versionOf?: (row: Row) => string
  fetch: (request: FilteredRequest) => Promise<Result<FilteredPage<Row>>>
  add: (...texts: string[]) => Promise<Result<unknown>>
  remove: (name: Item) => Promise<Result<unknown>>
}>()
defineSlots<Partial<Record<`cell-${string}`, (props: { row: Row }) => unknown>>>()

const editor = useEditor()
const editHint = useEditHint()
const grid = useTemplateRef('grid')
const filter = ref('')
const last = shallowRef<FilteredPage<Row>>()
const refreshLive = useLiveRefresh(() => rows.reload())
let timer: ReturnType<typeof setTimeout> | undefined

const rows = useEditorRows<Row>({
  async fetch(range) {
    const result = await props.fetch({ ...editor.key, range, filter: textToBytes(filter.value) })
    if (result.ok) last.value = result.value
    return result
  },
  idOf: (row) => identityOf(props.nameOf(row)),
  versionOf: props.versionOf,
})

watch(filter, rows.reset)
watch(last, (page) => {
  clearTimeout(timer)
  if (!page || page.askAgainIn === null) return
  timer = setTimeout(page.searching ? rows.reloadQuietly : refreshLive, page.askAgainIn)
})
onScopeDispose(() => clearTimeout(timer))

const status = computed(() => {
  if (!last.value) return ''
  const { total, length, searching } = last.value
  const all = formatCountOf(length, props.noun)
  return filter.value ? `${formatCount(total)} of ${all}${searching ? ', searching…' : ''}` : all
})

const actions = [
  props.open,
  deleteAction<Row>(`Delete ${props.noun}`, (row) =>
    editor.destroy(
      {
        title: `Delete this ${props.noun}?`,
        subject: excerptToText(props.nameOf(row)),
        message: describeDeletion(props.noun, last.value!.length),
        action: 'Delete',
      },
      () => props.remove(props.nameOf(row)),
    ),
  ),
]

function showAddForm(): void {
  editor.showForm({
    title: `Add ${props.noun}`,
    fields: props.fields,
    action: 'Add',
    async submit(...texts) {
      const result = await props.add(...texts)
      await rows.reload()
      const added = rows.find(bytesToText(textToBytes(texts[0]!)))
      if (added) grid.value?.moveTo(added.index)
      return result
    },
  })
}
</script>

<template>
  <EditorFrame :status="status" :hint="editHint">
    <template #toolbar>
      <SearchInput v-model="filter" :label="`Filter ${noun}s`" />
      <span class="spacer" />
      <CsvButtons
        :grid="{ kind: type === 'hash' ? 'fields' : 'members', filter: textToBytes(filter) }"
        :into="type"
      />
      <AddButton :noun="noun" @click="showAddForm" />
    </template>
    <DataGrid ref="grid" :label="label" :rows="rows" :columns="columns" :actions="actions">
      <template v-for="{ id } in columns" :key="id" #[`cell-${id}`]="{ row }">
        <slot :name="`cell-${id}`" :row="row" />
      </template>
      <template #empty>
        <EmptyState v-if="last?.searching" title="Searching…" />
        <EmptyState v-else :icon="SearchX" :title="`No ${noun} contains this text`" />
      </template>
    </DataGrid>
  </EditorFrame>
</template>
