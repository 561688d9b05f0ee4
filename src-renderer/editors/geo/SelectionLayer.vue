<script setup lang="ts">
import { geoPath } from 'd3-geo'
import { computed, shallowRef, watch } from 'vue'
import type { Located, Position } from '../../../src-main/api/editors/geo'
import { excerptToText } from '../../ui/bytes'
import { useReadOnly } from '../../ui/read-only'
import { useCamera } from './camera'
import { formatDistance, useUnit } from './distances'
import type { Measured } from './geo-selection'
import { selectedLabelRise, shortened } from './labels'
import MapHandle from './MapHandle.vue'
import { midpointOf, pairOf } from './positions'

/** Only the selected member can be dragged, so that panning never moves one. Nor must dragging a search. */
const props = defineProps<{ selected: Located; measured: Measured | null; searching: boolean }>()
const emit = defineEmits<{ move: [seen: Located, to: Position] }>()

const camera = useCamera()
const unit = useUnit()
const readOnly = useReadOnly()
/** `seen` is the member as it was when the drag began. A dropped one stays put until it has been read again. */
const drag = shallowRef<{ seen: Located; to: Position; isDropped: boolean } | null>(null)
watch(
  () => props.selected,
  () => {
    if (drag.value?.isDropped) drag.value = null
  },
)

const line = computed(() => {
  if (!props.measured) return null
  const { from, to, metres } = props.measured
  return {
    path: geoPath(camera.projection)({ type: 'LineString', coordinates: [pairOf(from), pairOf(to)] }) ?? '',
    start: camera.pointOf(from),
    middle: camera.pointOf(midpointOf(from, to)),
    text: formatDistance(metres, unit.value),
  }
})

function onDrag(to: Position): void {
  drag.value = { seen: drag.value?.seen ?? props.selected, to, isDropped: false }
}

function onDrop(to: Position): void {
  const { seen } = drag.value!
  drag.value = { seen, to, isDropped: true }
  emit('move', seen, to)
}
</script>

<template>
  <g v-if="line" class="measure">
    <path :d="line.path" />
    <circle :transform="`translate(${line.start})`" r="6.5" />
    <g class="length" :transform="`translate(${line.middle})`">
      <rect :x="-3.3 * line.text.length - 6" y="-9" :width="6.6 * line.text.length + 12" height="18" rx="9" />
      <text>{{ line.text }}</text>
    </g>
  </g>
  <MapHandle
    :position="drag?.to ?? selected"
    :fixed="readOnly || searching"
    @drag="onDrag"
    @drop="onDrop"
    @cancel="drag = null"
  >
    <circle class="halo" r="10" />
    <circle class="mark" r="5.5" />
    <text class="map-label" :y="-selectedLabelRise">{{ shortened(excerptToText(selected.member)) }}</text>
  </MapHandle>
</template>

<style scoped>
.measure {
  fill: none;
  stroke: var(--text);
  stroke-width: 1.25;
  pointer-events: none;
}

.measure path {
  stroke-dasharray: 4 3;
}

.length {
  fill: var(--text);
  stroke: none;
}

.length text {
  fill: var(--land);
  font: 11px var(--font-data);
  dominant-baseline: central;
}

.halo {
  fill: var(--accent);
  opacity: 0.25;
}

.mark {
  fill: var(--accent);
  stroke: var(--text);
  stroke-width: 1.5;
}

text {
  font-weight: 700;
  text-anchor: middle;
  pointer-events: none;
}
</style>
