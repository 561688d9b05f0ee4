<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { SlotRow, TableOverview } from '../../../src-main/api/inside'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { useKeyAnswer } from '../key-answer'
import ProbeChart from './ProbeChart.vue'
import { useKeyRows } from './rows'
import SlotMap from './SlotMap.vue'

const props = defineProps<{ keyRef: KeyRef; table: TableOverview }>()

const mapped = 256
const grid = useTemplateRef('grid')
const chosen = ref(0)
const lastSlot = computed(() => props.table.arrays.reduce((sum, slots) => sum + slots, -1))
const mapStart = computed(() => Math.floor(Math.min(chosen.value, lastSlot.value) / mapped) * mapped)
const { answer: map, reload } = useKeyAnswer(() =>
  call('inside.slots', { ...props.keyRef, range: { start: mapStart.value, count: mapped } }),
)
watch(mapStart, reload)

const entryOf = ({ entry }: SlotRow) => (typeof entry === 'object' ? entry : null)

function nameIn({ entry }: SlotRow): string {
  if (entry === null) return ''
  return entry === 'moved' ? t('moved') : excerptToText(entry.name)
}

const slots = useKeyRows<SlotRow>({
  fetch: (range) => call('inside.slots', { ...props.keyRef, range }),
  idOf: ({ array, slot }) => `${array}/${slot}`,
  versionOf: nameIn,
})

const arrayColumn: Column<SlotRow> = {
  id: 'array',
  title: t('Array'),
  width: 60,
  muted: true,
  text: ({ array }) => (array === 0 ? t('old') : t('new')),
}
const columns = computed<Column<SlotRow>[]>(() => [
  ...(props.table.arrays.length > 1 ? [arrayColumn] : []),
  {
    id: 'slot',
    title: t('Slot'),
    width: 90,
    numeric: true,
    muted: true,
    text: ({ slot }) => formatCount(slot),
  },
  { id: 'name', title: t('Name'), width: 140, grow: 1, searched: true, text: nameIn },
  {
    id: 'home',
    title: t('Home slot'),
    width: 90,
    numeric: true,
    text: (row) => (entryOf(row) ? formatCount(entryOf(row)!.home) : ''),
  },
  {
    id: 'probes',
    title: t('Probes'),
    width: 70,
    numeric: true,
    text: (row) => String(entryOf(row)?.probes ?? ''),
  },
])
</script>

<template>
  <div class="table-detail">
    <DataGrid
      ref="grid"
      :label="t('Slots')"
      :rows="slots"
      :columns="columns"
      @select="(_, index) => (chosen = index)"
    >
      <template #cell-name="{ row }">
        <span :class="{ moved: row.entry === 'moved' }">{{ nameIn(row) }}</span>
      </template>
    </DataGrid>
    <div class="pictures">
      <template v-if="map?.rows.length">
        <h3 class="section-title">
          {{
            t('Slots {first} to {last}', {
              first: formatCount(map.rows[0]!.slot),
              last: formatCount(map.rows.at(-1)!.slot),
            })
          }}
        </h3>
        <SlotMap
          :slots="map.rows"
          :columns="32"
          :chosen="chosen - map.start"
          @choose="grid?.moveTo(map.start + $event)"
        />
      </template>
      <ProbeChart :table="table" />
    </div>
  </div>
</template>

<style scoped>
.table-detail {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) 400px;
  gap: 20px;
  min-height: 0;
}

.moved {
  color: var(--text-muted);
  font-family: var(--font-ui);
  font-style: italic;
}

.pictures {
  display: flex;
  flex-direction: column;
  gap: 6px;
  min-height: 0;
}
</style>
