<script setup lang="ts">
import { CircleDot, MapPinPlus, Ruler, SquareDot } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import type { Area, Bounds, GeoPage, Located, Position } from '../../../src-main/api/editors/geo'
import type { Item } from '../../../src-main/api/editors/value'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import { formatCount } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import { useReadOnly } from '../../ui/read-only'
import { identityOf } from '../shared/cells'
import { useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import SearchInput from '../../ui/SearchInput.vue'
import ToggleButton from '../shared/ToggleButton.vue'
import AreaBar from './AreaBar.vue'
import { formatDistance, metresIn, roundBelow, useUnit } from './distances'
import { useGeoEdits } from './geo-edits'
import { useGeoSelection } from './geo-selection'
import GeoMap from './GeoMap.vue'
import GeoTable from './GeoTable.vue'
import { pairOf, positionNear } from './positions'

defineProps<{ extent: Bounds }>()

const editor = useEditor()
const readOnly = useReadOnly()
const message = useMessage()
const unit = useUnit()
const edits = useGeoEdits()
const { chosen, selected, isMeasuring, origin, measured } = useGeoSelection()
const map = useTemplateRef('map')
const table = useTemplateRef('table')
const area = shallowRef<Area | null>(null)
const page = shallowRef<GeoPage>()
const sought = ref('')

const status = computed(() => {
  if (measured.value && origin.value && chosen.value)
    return t('{distance} from {from} to {to}', {
      distance: formatDistance(measured.value.metres, unit.value),
      from: excerptToText(origin.value),
      to: excerptToText(chosen.value),
    })
  if (!page.value) return ''
  const { total, length, listed } = page.value
  const found = formatCount(total)
  if (listed === 'nearest')
    return t('The area holds too many to list. These are the nearest {found}.', { found })
  if (listed === 'some') return t('The area holds too many to list. These are {found} of them.', { found })
  return area.value
    ? tn(length, '{found} of {count} member in the area', '{found} of {count} members in the area', { found })
    : tn(length, '{count} member', '{count} members')
})

const hint = computed(() => {
  if (measured.value || page.value?.listed !== 'all') return ''
  if (isMeasuring.value) return origin.value ? t('Choose a second member') : t('Choose two members')
  if (area.value) return t('Click the map to search there')
  if (readOnly) return ''
  return selected.value ? t('Drag the selected member to move it') : t('Double-click the map to add a member')
})

/** A new area takes about half of the map's height. One of the other shape keeps its size. */
function search(shape: Area['shape'], around: Position): void {
  const { metresPerPixel, height } = map.value!.camera
  const one = metresIn[unit.value]
  const before = area.value && (area.value.shape === 'circle' ? area.value.radius : area.value.height / 2)
  const reach = before ?? roundBelow((0.36 * height * metresPerPixel) / one) * one
  const centre = positionNear(pairOf(around))
  map.value!.camera.centreOn(centre)
  area.value =
    shape === 'circle'
      ? { shape, centre, radius: reach }
      : { shape, centre, width: 2 * reach, height: 2 * reach }
}

function toggleSearch(shape: Area['shape']): void {
  if (area.value?.shape === shape) area.value = null
  else search(shape, area.value?.centre ?? selected.value ?? map.value!.camera.centre)
}

function select(located: Located): void {
  chosen.value = located.member
  map.value?.camera.reveal(located)
}

/** Selects a member on the map, and in the table if it has a row there. */
async function goTo(member: Item): Promise<void> {
  const result = await call('geo.find', { ...editor.key, member, area: area.value })
  if (!result.ok) return void message.warning(result.error.message)
  if (!result.value) return void message.info(t('No member has exactly this name.'))
  select(result.value)
  if (result.value.index !== null) await table.value?.moveTo(result.value.index)
}

function goToNamed(name: string): Promise<void> {
  const head = textToBytes(name)
  return goTo({ head, length: head.length })
}

function add(at: Position): void {
  if (!readOnly) edits.showAddForm(at, goToNamed)
}
</script>

<template>
  <EditorFrame :status="status" :hint="hint">
    <template #toolbar>
      <SearchInput v-model="sought" :label="t('Find member')" @keydown.enter="goToNamed(sought)" />
      <div class="tools">
        <ToggleButton
          :icon="CircleDot"
          :label="t('Radius')"
          :pressed="area?.shape === 'circle'"
          @click="toggleSearch('circle')"
        />
        <ToggleButton
          :icon="SquareDot"
          :label="t('Box')"
          :pressed="area?.shape === 'box'"
          @click="toggleSearch('box')"
        />
        <ToggleButton
          :icon="Ruler"
          :label="t('Measure')"
          :pressed="isMeasuring"
          @click="isMeasuring = !isMeasuring"
        />
      </div>
      <span class="spacer" />
      <IconButton
        v-if="!readOnly"
        :icon="MapPinPlus"
        :label="t('Add member')"
        @click="add(map!.camera.centre)"
      />
    </template>
    <div class="panes">
      <AreaBar v-if="area" v-model="area" @update:model-value="map?.camera.reveal($event.centre)" />
      <GeoMap
        ref="map"
        v-model:area="area"
        v-bind="{ extent, selected, measured }"
        @pick="goTo($event.member)"
        @move="edits.drop"
        @add="add"
      />
      <GeoTable
        ref="table"
        :area="area"
        :selected-id="chosen && identityOf(chosen)"
        @loaded="page = $event"
        @select="select"
        @search-around="search(area?.shape ?? 'circle', $event)"
      />
    </div>
  </EditorFrame>
</template>

<style scoped>
.panes {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  overflow-y: auto;
}

.tools {
  display: flex;
  gap: 1px;
}
</style>
