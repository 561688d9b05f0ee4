<script setup lang="ts">
import type { HashRow } from '../../../src-main/api/editors/collections'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import { parseExpiry } from '../../ui/expiry-text'
import { formatDuration, formatTime } from '../../ui/format'
import type { Column } from '../../ui/grid'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, openAction } from '../shared/cells'
import { askingToOverwrite, useEditor, type OpenedValue } from '../shared/editor'
import NamesGrid from '../shared/NamesGrid.vue'
import TickingDuration from '../shared/TickingDuration.vue'

const editor = useEditor()

function valueOf({ field }: HashRow): OpenedValue {
  return { title: 'Value', subject: excerptToText(field), place: { kind: 'fieldValue', field } }
}

function expiryDate({ expiry }: HashRow): string {
  return (expiry && formatTime(expiry.at)) ?? ''
}

const columns: Column<HashRow>[] = [
  {
    id: 'field',
    title: 'Field',
    width: 100,
    grow: 1,
    text: ({ field }) => excerptToText(field),
    edit: ({ field }) =>
      editBytes(editor, { title: 'Field name', place: { kind: 'fieldName', field } }, field),
  },
  {
    id: 'value',
    title: 'Value',
    width: 130,
    grow: 2.5,
    primary: true,
    text: ({ value }) => excerptToText(value),
    edit: (row) => editBytes(editor, valueOf(row), row.value),
  },
  {
    id: 'expiry',
    title: 'Expires in',
    width: 124,
    numeric: true,
    placeholder: '90s, 2h',
    text: ({ expiry }) => (expiry ? formatDuration(expiry.remaining) : 'never'),
    edit: (row) => ({
      text: row.expiry ? formatDuration(row.expiry.remaining) : '',
      save: (text) => expire(row, text),
    }),
  },
]

async function expire({ field, expiry: seen }: HashRow, text: string): Promise<Result<unknown>> {
  const parsed = parseExpiry(text)
  if ('problem' in parsed) return { ok: false, error: { code: 'invalid', message: parsed.problem } }
  return call('hash.expire', { ...editor.key, field, seen: seen?.at ?? null, ...parsed })
}

function add(field: string, value: string): Promise<Result<unknown>> {
  return askingToOverwrite(field, (overwrite) =>
    call('hash.add', { ...editor.key, field: textToBytes(field), value: textToBytes(value), overwrite }),
  )
}
</script>

<template>
  <NamesGrid
    type="hash"
    label="Fields"
    noun="field"
    :columns="columns"
    :open="openAction(editor, valueOf)"
    :fields="[{ label: 'Field' }, { label: 'Value', multiline: true }]"
    :name-of="(row) => row.field"
    :version-of="({ value, expiry }) => `${expiry?.at} ${value.length} ${excerptToText(value)}`"
    :fetch="(request) => call('hash.page', request)"
    :add="add"
    :remove="(field) => call('hash.delete', { ...editor.key, field })"
  >
    <template #cell-field="{ row }"><BytesCell :excerpt="row.field" /></template>
    <template #cell-value="{ row }"><BytesCell :excerpt="row.value" /></template>
    <template #cell-expiry="{ row }">
      <TickingDuration v-if="row.expiry" :left="row.expiry.remaining" :title="expiryDate(row)" />
      <span v-else class="never">never</span>
    </template>
  </NamesGrid>
</template>

<style scoped>
.never {
  color: var(--text-faint);
  font-family: var(--font-ui);
}
</style>
