<script setup lang="ts">
import { geoOrthographic, geoPath } from 'd3-geo'
import { feature } from 'topojson-client'
import { computed } from 'vue'
import landJson from 'world-atlas/land-110m.json?raw'
import type { Topology } from './atlas'
import { useCamera } from './camera'

/** Says where on Earth the map is, once it is too close to show a coast. */
const radius = 30
const topology = JSON.parse(landJson) as Topology
const land = feature(topology, topology.objects.land!)

const camera = useCamera()
// In whole degrees, so that panning through a town draws nothing anew.
const longitude = computed(() => Math.round(camera.centre.longitude))
const latitude = computed(() => Math.round(camera.centre.latitude))
const outline = computed(() => {
  const projection = geoOrthographic()
    .rotate([-longitude.value, -latitude.value])
    .scale(radius)
    .translate([0, 0])
  return geoPath(projection).digits(1)(land) ?? ''
})
</script>

<template>
  <g
    class="locator-globe"
    :transform="`translate(${camera.width - radius - 8} ${camera.height - radius - 8})`"
  >
    <circle class="sea" :r="radius" />
    <path :d="outline" />
    <circle class="here" r="2.5" />
  </g>
</template>

<style scoped>
.locator-globe {
  pointer-events: none;
}

.sea {
  fill: var(--sea);
  stroke: var(--border-strong);
}

path {
  fill: light-dark(#b9c3c9, #414850);
}

.here {
  fill: var(--accent);
  stroke: var(--land);
}
</style>
