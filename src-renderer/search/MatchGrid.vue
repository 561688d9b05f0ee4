<script setup lang="ts">
import { ref } from 'vue'
import { t } from '../../language'
import type { MatchPlace, SearchMatch } from '../../src-main/api/search'
import { showName } from '../keys/key-name'
import { useWorkspace } from '../shell/workspace'
import { bytesToText, excerptToText } from '../ui/bytes'
import DataGrid from '../ui/grid/DataGrid.vue'
import { formatCount } from '../ui/format'
import type { Column } from '../ui/grid'
import type { PagedRows } from '../ui/list/paged-rows'
import TypeBadge from '../ui/TypeBadge.vue'
import MarkedText from './MarkedText.vue'

const props = defineProps<{ rows: PagedRows<SearchMatch> }>()
defineSlots<{ empty(): unknown }>()

const workspace = useWorkspace()
const selected = ref<string | null>(null)

const columns: Column<SearchMatch>[] = [
  { id: 'db', title: t('Database'), width: 78, muted: true, text: ({ db }) => `db${db}` },
  { id: 'key', title: t('Key'), width: 170, grow: 2, searched: true, text: ({ key }) => showName(key) },
  { id: 'place', title: t('Where'), width: 170, grow: 2, muted: true, text: ({ place }) => describe(place) },
  { id: 'match', title: t('Match'), width: 380, grow: 5, text: ({ excerpt }) => bytesToText(excerpt.bytes) },
]

function describe(place: MatchPlace): string {
  switch (place.in) {
    case 'string':
      return t('at byte {offset}', { offset: formatCount(place.offset) })
    case 'element':
      return t('index {index}', { index: formatCount(place.index) })
    case 'member':
      return t('member')
    case 'field':
      return t('field name')
    case 'value':
      return t('value of {field}', { field: excerptToText(place.field) })
    case 'entry-field':
      return t('field name in {id}', { id: place.id })
    case 'entry-value':
      return t('{field} in {id}', { field: excerptToText(place.field), id: place.id })
  }
}

function open({ db, key }: SearchMatch): void {
  workspace.reveal({ source: workspace.database.source, db, key })
}

function onClick({ target }: MouseEvent): void {
  const clicked = (target as HTMLElement).closest('[role="gridcell"]') && props.rows.find(selected.value)
  if (clicked) open(clicked.row)
}
</script>

<template>
  <DataGrid
    v-model:selected="selected"
    :label="t('Matches')"
    :rows="rows"
    :columns="columns"
    @activate="open"
    @click="onClick"
  >
    <template #cell-key="{ row }"><TypeBadge :type="row.type" compact />{{ showName(row.key) }}</template>
    <template #cell-match="{ row }"><MarkedText :excerpt="row.excerpt" /></template>
    <template #empty><slot name="empty" /></template>
  </DataGrid>
</template>

<style scoped>
.type-badge {
  margin-right: 6px;
}

:deep([role='gridcell']) {
  cursor: pointer;
}
</style>
