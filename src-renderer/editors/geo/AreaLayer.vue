<script setup lang="ts">
import { geoPath } from 'd3-geo'
import { computed } from 'vue'
import { t } from '../../../language'
import type { Area } from '../../../src-main/api/editors/geo'
import { useCamera } from './camera'
import { useUnit } from './distances'
import MapHandle from './MapHandle.vue'
import { gripOf, outlineOf, resizedTo } from './positions'

const area = defineModel<Area>({ required: true })

const camera = useCamera()
const unit = useUnit()
const outline = computed(() => geoPath(camera.projection)(outlineOf(area.value)) ?? '')
</script>

<template>
  <path class="area" :d="outline" />
  <MapHandle :position="area.centre" @drag="area = { ...area, centre: $event }">
    <title>{{ t('Drag to move the search') }}</title>
    <path class="cross" d="M-6 0H6M0 -6V6" />
  </MapHandle>
  <MapHandle :position="gripOf(area)" @drag="area = resizedTo(area, $event, unit)">
    <title>{{ t('Drag to resize the search') }}</title>
    <rect x="-4" y="-4" width="8" height="8" rx="2" />
  </MapHandle>
</template>

<style scoped>
.area {
  fill: var(--accent);
  fill-opacity: 0.08;
  stroke: var(--accent);
  stroke-width: 1.25;
  pointer-events: none;
}

.cross {
  stroke: var(--text);
  stroke-linecap: round;
  stroke-width: 1.5;
}

rect {
  fill: var(--surface);
  stroke: var(--accent);
  stroke-width: 1.5;
}
</style>
