<script setup lang="ts">
import { Diff } from '@lucide/vue'
import { NInput, useMessage } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import type { Overflow } from '../../../src-main/api/editors/bits'
import { call } from '../../api/client'
import { usePreference } from '../../api/preferences'
import DataGrid from '../../ui/grid/DataGrid.vue'
import { formatCount, formatSize } from '../../ui/format'
import type { RowAction } from '../../ui/grid'
import { useReadOnly } from '../../ui/read-only'
import SelectInput from '../../ui/SelectInput.vue'
import { parseOffset } from '../bitmap/bits'
import { useEditor, useEditorRows } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import { fieldColumns, recordColumns, rowOfRecord, type FieldRow } from './columns'
import { useFieldWrites, type FieldCell } from './field-writes'
import IncrementDialog from './IncrementDialog.vue'
import type { Layout } from './layout'
import LayoutStrip from './LayoutStrip.vue'

/** Mounted anew for another layout. The slot starts the toolbar. */
const { layout } = defineProps<{ layout: Layout }>()
defineSlots<{ default(): unknown }>()

const editor = useEditor()
const readOnly = useReadOnly()
const message = useMessage()
const grid = useTemplateRef('grid')
const overflow = usePreference<Overflow>('bitfield.overflow', 'FAIL')
const writes = useFieldWrites(() => overflow.value)
const extent = shallowRef<{ total: number; length: number }>()
const incrementing = shallowRef<FieldCell[] | null>(null)
const sought = ref('')

const overflows = (['FAIL', 'SAT', 'WRAP'] as const).map((value) => ({ value, label: value }))
const overflowHints: Record<Overflow, string> = {
  FAIL: t('FAIL refuses a number that does not fit'),
  SAT: t('SAT stops at the least or greatest number'),
  WRAP: t('WRAP goes on from the other end'),
}

const rows = useEditorRows<FieldRow>({
  async fetch(range) {
    const types = layout.fields.map(({ type }) => type)
    const isSingle = extent.value?.total === 1
    const result = await call('bitfield.page', {
      ...editor.key,
      types,
      range: isSingle ? { ...range, start: 0 } : range,
    })
    if (!result.ok) return result
    const { total, length } = result.value
    extent.value = { total, length }
    const records = result.value.rows.map((record) => rowOfRecord(layout, record))
    if (total > 1) return { ok: true, value: { ...result.value, rows: records } }
    const fields = (records[0]?.cells ?? []).map((cell, index) => ({ index, cells: [cell] }))
    return { ok: true, value: { start: 0, total: layout.fields.length, rows: fields } }
  },
  idOf: ({ cells }) => `${cells[0]!.offset}+${cells.length}`,
  versionOf: ({ cells }) => cells.map(({ value }) => value).join(),
})

const records = computed(() => extent.value?.total ?? 1)
const columns = computed(() =>
  records.value > 1 ? recordColumns(layout, records.value, writes) : fieldColumns(layout, writes),
)
const actions: RowAction<FieldRow>[] = [
  { label: t('Increment'), icon: Diff, run: ({ cells }) => (incrementing.value = cells) },
]

const status = computed(() => {
  if (!extent.value) return ''
  const { total, length } = extent.value
  const missing = total * layout.width - length * 8
  return [
    tn(total, '{count} record', '{count} records'),
    formatSize(length),
    ...(missing > 0
      ? [tn(missing, '{count} bit past the end reads as 0', '{count} bits past the end read as 0')]
      : []),
  ].join(' · ')
})

function goToRecord(): void {
  const index = parseOffset(sought.value)
  if (index === null || index >= records.value)
    return void message.warning(
      t('Records are numbered from 0 to {last}.', { last: formatCount(records.value - 1) }),
    )
  grid.value?.moveTo(index)
  grid.value?.focus()
}
</script>

<template>
  <EditorFrame :status="status" :hint="readOnly ? '' : overflowHints[overflow]">
    <template #toolbar>
      <slot />
      <span class="spacer" />
      <NInput
        v-if="records > 1"
        v-model:value="sought"
        class="record"
        size="small"
        :placeholder="t('Go to record')"
        :input-props="{ 'aria-label': t('Go to record'), spellcheck: false }"
        @keydown.enter.prevent="goToRecord"
      />
      <label v-if="!readOnly" class="overflow">
        <span class="muted">{{ t('Overflow') }}</span>
        <SelectInput v-model="overflow" small :choices="overflows" />
      </label>
    </template>
    <LayoutStrip :layout="layout" />
    <DataGrid ref="grid" :label="t('Bit fields')" :rows="rows" :columns="columns" :actions="actions" />
    <IncrementDialog
      v-if="incrementing"
      :cells="incrementing"
      :writes="writes"
      @close="incrementing = null"
    />
  </EditorFrame>
</template>

<style scoped>
.record {
  flex: 0 0 104px;
}

.overflow {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  margin-left: 4px;
}
</style>
