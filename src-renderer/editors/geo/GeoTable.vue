<script setup lang="ts">
import { Move, Radar, SearchX } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import type { Area, GeoPage, GeoRow, Located } from '../../../src-main/api/editors/geo'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import type { Column, RowAction } from '../../ui/grid'
import { identityOf } from '../shared/cells'
import { useEditor, useEditorRows } from '../shared/editor'
import { useDeleteMembers } from '../zset/ranked-actions'
import { formatDistance, useUnit } from './distances'
import { useGeoEdits } from './geo-edits'
import { formatDegrees } from './positions'

const props = defineProps<{ area: Area | null; selectedId: string | null }>()
const emit = defineEmits<{ loaded: [page: GeoPage]; select: [row: Located]; searchAround: [row: Located] }>()

const editor = useEditor()
const edits = useGeoEdits()
const unit = useUnit()
const grid = useTemplateRef('grid')
let length = 0

const rows = useEditorRows<GeoRow>({
  async fetch(range) {
    const result = await call('geo.page', { ...editor.key, range, area: props.area })
    if (!result.ok) return result
    length = result.value.length
    emit('loaded', result.value)
    return result
  },
  idOf: (row) => identityOf(row.member),
  versionOf: (row) => row.score,
})
watch(() => props.area, rows.reset)

function degreesColumn(axis: 'longitude' | 'latitude', title: string, width: number): Column<GeoRow> {
  return {
    id: axis,
    title,
    width,
    numeric: true,
    text: (row) => formatDegrees(row[axis]),
    edit: (row) => ({
      text: formatDegrees(row[axis]),
      save(text) {
        const typed = {
          longitude: formatDegrees(row.longitude),
          latitude: formatDegrees(row.latitude),
          [axis]: text,
        }
        return edits.moveToTyped(row, typed.longitude, typed.latitude)
      },
    }),
  }
}

const distanceColumn: Column<GeoRow> = {
  id: 'distance',
  title: t('Distance'),
  width: 108,
  numeric: true,
  text: ({ distance }) => (distance === null ? '' : formatDistance(distance, unit.value, true)),
}

const columns = computed<Column<GeoRow>[]>(() => [
  { id: 'member', title: t('Member'), width: 100, grow: 1, text: ({ member }) => excerptToText(member) },
  ...(props.area ? [distanceColumn] : []),
  degreesColumn('longitude', t('Longitude'), 101),
  degreesColumn('latitude', t('Latitude'), 94),
  { id: 'geohash', title: t('Geohash'), width: 101, muted: true, text: ({ geohash }) => geohash },
])

const actions: RowAction<GeoRow>[] = [
  {
    label: t('Search around this member'),
    icon: Radar,
    onlyShows: true,
    run: (row) => emit('searchAround', row),
  },
  { label: t('Move member'), icon: Move, run: edits.showMoveForm },
  useDeleteMembers(() => length),
]

defineExpose({
  async moveTo(index: number): Promise<void> {
    await rows.reloadQuietly()
    grid.value?.moveTo(index)
  },
})
</script>

<template>
  <DataGrid
    ref="grid"
    class="geo-table"
    :selected="selectedId"
    :label="t('Positions')"
    :rows="rows"
    :columns="columns"
    :actions="actions"
    @select="emit('select', $event)"
  >
    <template #empty><EmptyState :icon="SearchX" :title="t('No member is in this area')" /></template>
  </DataGrid>
</template>

<style scoped>
.data-grid.geo-table {
  flex: 2 1 0;
  min-height: 106px;
  overflow: clip;
}
</style>
