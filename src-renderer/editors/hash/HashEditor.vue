<script setup lang="ts">
import { TimerOff } from '@lucide/vue'
import { computed, ref } from 'vue'
import { t } from '../../../language'
import type { FilterScope, HashRow } from '../../../src-main/api/editors/collections'
import type { Result } from '../../../src-main/api/method'
import type { Input, Output } from '../../../src-main/api'
import { call } from '../../api/client'
import { usePreference } from '../../api/preferences'
import PickerMenu from '../../keys/PickerMenu.vue'
import { excerptToText, textToBytes } from '../../ui/bytes'
import { parseExpiry } from '../../ui/expiry-text'
import { formatDuration, formatTime } from '../../ui/format'
import type { Column } from '../../ui/grid'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, openAction } from '../shared/cells'
import { askingToOverwrite, invalid, useEditor, type OpenedValue } from '../shared/editor'
import NamesGrid from '../shared/NamesGrid.vue'
import { useCopyAction, wholeText } from '../shared/row-actions'
import TickingDuration from '../shared/TickingDuration.vue'

const editor = useEditor()
const scope = usePreference<FilterScope>('hash.filterScope', 'names')
const scopes: { value: FilterScope; label: string }[] = [
  { value: 'names', label: t('In names') },
  { value: 'values', label: t('In values') },
  { value: 'both', label: t('In both') },
]

function valueOf({ field }: HashRow): OpenedValue {
  return { title: t('Value'), subject: excerptToText(field), place: { kind: 'fieldValue', field } }
}

function expiryDate({ expiry }: HashRow): string {
  return (expiry && formatTime(expiry.at)) ?? ''
}

const columns: Column<HashRow>[] = [
  {
    id: 'field',
    title: t('Field'),
    width: 100,
    grow: 1,
    text: ({ field }) => excerptToText(field),
    copy: ({ field }) => wholeText(editor, { kind: 'fieldName', field }, field),
    edit: ({ field }) =>
      editBytes(editor, { title: t('Field name'), place: { kind: 'fieldName', field } }, field),
  },
  {
    id: 'value',
    title: t('Value'),
    width: 130,
    grow: 2.5,
    primary: true,
    text: ({ value }) => excerptToText(value),
    copy: (row) => wholeText(editor, valueOf(row).place, row.value),
    edit: (row) => editBytes(editor, valueOf(row), row.value),
  },
  {
    id: 'expiry',
    title: t('Expires in'),
    width: 124,
    numeric: true,
    placeholder: '90s, 2h',
    text: ({ expiry }) => (expiry ? formatDuration(expiry.remaining) : t('never')),
    edit: (row) => ({
      text: row.expiry ? formatDuration(row.expiry.remaining) : '',
      save: (text) => expire(row, text),
    }),
  },
]

const expiriesLacking = ref<string | null>(null)
const shownColumns = computed(() => columns.filter(({ id }) => id !== 'expiry' || !expiriesLacking.value))
const noExpiries = computed(() =>
  t('Fields show no expiries. {reason}', { reason: expiriesLacking.value ?? '' }),
)

const actions = [openAction(editor, valueOf), useCopyAction(t('Copy value'), columns[1]!)]

async function fetchPage(request: Omit<Input<'hash.page'>, 'scope'>): Promise<Result<Output<'hash.page'>>> {
  const result = await call('hash.page', { ...request, scope: scope.value })
  if (result.ok) expiriesLacking.value = result.value.expiriesLacking
  return result
}

async function expire({ field, expiry: seen }: HashRow, text: string): Promise<Result<unknown>> {
  const parsed = parseExpiry(text)
  if ('problem' in parsed) return invalid(parsed.problem)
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
    :scope="scope"
    :columns="shownColumns"
    :actions="actions"
    :fields="[{ label: t('Field') }, { label: t('Value'), multiline: true }]"
    :name-of="(row) => row.field"
    :version-of="({ value, expiry }) => `${expiry?.at} ${value.length} ${excerptToText(value)}`"
    :fetch="fetchPage"
    :add="add"
    :remove="(fields) => call('hash.delete', { ...editor.key, fields })"
  >
    <template #filtering>
      <PickerMenu v-model="scope" :label="t('Where the filter looks')" :choices="scopes">
        {{ scopes.find(({ value }) => value === scope)?.label }}
      </PickerMenu>
    </template>
    <template #tools>
      <TimerOff
        v-if="expiriesLacking"
        :size="14"
        class="muted"
        role="img"
        :aria-hidden="false"
        :aria-label="noExpiries"
        ><title>{{ noExpiries }}</title></TimerOff
      >
    </template>
    <template #cell-field="{ row }"><BytesCell :excerpt="row.field" /></template>
    <template #cell-value="{ row }"><BytesCell :excerpt="row.value" /></template>
    <template #cell-expiry="{ row }">
      <TickingDuration v-if="row.expiry" :left="row.expiry.remaining" :title="expiryDate(row)" />
      <span v-else class="never">{{ t('never') }}</span>
    </template>
  </NamesGrid>
</template>

<style scoped>
.never {
  color: var(--text-muted);
  font-family: var(--font-ui);
}
</style>
