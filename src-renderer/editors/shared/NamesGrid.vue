<script setup lang="ts" generic="Row">
import { SearchX } from '@lucide/vue'
import { computed, ref, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import type { FilteredPage, FilterScope, NamesRequest } from '../../../src-main/api/editors/collections'
import type { Item } from '../../../src-main/api/editors/value'
import type { Result } from '../../../src-main/api/method'
import { bytesToText, excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import type { Column, RowAction } from '../../ui/grid'
import AddButton from './AddButton.vue'
import { identityOf, useEditHint } from './cells'
import CsvButtons from './CsvButtons.vue'
import { useEditor, type FormField } from './editor'
import EditorFrame from './EditorFrame.vue'
import { describeMatches, useFilteredRows } from './filtered-rows'
import { deleteRowsAction, describeRest } from './row-actions'
import SearchInput from '../../ui/SearchInput.vue'

/** The editor of a hash or a set: named rows that can be filtered, added and deleted. */
const props = defineProps<{
  type: 'hash' | 'set'
  scope: FilterScope
  columns: Column<Row>[]
  /** Those before Delete. */
  actions: RowAction<Row>[]
  /** What adding asks for. The first is the name. */
  fields: FormField[]
  nameOf: (row: Row) => Item
  versionOf?: (row: Row) => string
  fetch: (request: NamesRequest) => Promise<Result<FilteredPage<Row>>>
  add: (...texts: string[]) => Promise<Result<unknown>>
  remove: (names: Item[]) => Promise<Result<unknown>>
}>()
defineSlots<
  { filtering?(): unknown; tools?(): unknown } & Partial<
    Record<`cell-${string}`, (props: { row: Row }) => unknown>
  >
>()

const words = {
  hash: {
    grid: t('Fields'),
    filter: t('Filter fields'),
    add: t('Add field'),
    remove: t('Delete field'),
    noMatch: t('No field contains this text'),
    count: (count: number) => tn(count, '{count} field', '{count} fields'),
    question: (count: number) => tn(count, 'Delete {count} field?', 'Delete {count} fields?'),
  },
  set: {
    grid: t('Members'),
    filter: t('Filter members'),
    add: t('Add member'),
    remove: t('Delete member'),
    noMatch: t('No member contains this text'),
    count: (count: number) => tn(count, '{count} member', '{count} members'),
    question: (count: number) => tn(count, 'Delete {count} member?', 'Delete {count} members?'),
  },
}[props.type]

const editor = useEditor()
const editHint = useEditHint()
const grid = useTemplateRef('grid')
const filter = ref('')

const { rows, last } = useFilteredRows<Row>(() => `${props.scope} ${filter.value}`, {
  fetch(range, first): Promise<Result<FilteredPage<Row>>> {
    const anchor = first && { index: first.index, total: Math.max(1, rows.page!.total) }
    return props.fetch({ ...editor.key, range, anchor, filter: textToBytes(filter.value) })
  },
  idOf: (row) => identityOf(props.nameOf(row)),
  versionOf: props.versionOf,
})

const status = computed(() => {
  if (!last.value) return ''
  const all = words.count(last.value.length)
  return filter.value ? describeMatches(last.value, all) : all
})

const deletion = deleteRowsAction<Row>(editor, {
  label: words.remove,
  describe: (chosen) => ({
    title: words.question(chosen.length),
    subject: chosen.length === 1 ? excerptToText(props.nameOf(chosen[0]!)) : undefined,
    message: describeRest(chosen.length, last.value!.length),
  }),
  remove: (chosen) => props.remove(chosen.map(props.nameOf)),
})
const rowActions = computed(() => [...props.actions, deletion])

function showAddForm(): void {
  editor.showForm({
    title: words.add,
    fields: props.fields,
    action: t('Add'),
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
      <SearchInput v-model="filter" :label="words.filter" />
      <slot name="filtering" />
      <span class="spacer" />
      <CsvButtons
        :grid="{ kind: type === 'hash' ? 'fields' : 'members', filter: textToBytes(filter), scope }"
        :into="type"
      />
      <slot name="tools" />
      <AddButton :label="words.add" @click="showAddForm" />
    </template>
    <DataGrid ref="grid" :label="words.grid" :rows="rows" :columns="columns" :actions="rowActions">
      <template #cell="{ row, column }">
        <slot :name="`cell-${column.id}`" :row="row" />
      </template>
      <template #empty>
        <EmptyState v-if="last?.searching" :title="t('Searching…')" />
        <EmptyState v-else :icon="SearchX" :title="words.noMatch" />
      </template>
    </DataGrid>
  </EditorFrame>
</template>
