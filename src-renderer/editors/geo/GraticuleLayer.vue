<script setup lang="ts">
import { computed } from 'vue'
import { useCamera } from './camera'
import { formatDistance, metresIn, roundBelow, unitFor, useUnit } from './distances'

const camera = useCamera()
const unit = useUnit()

/** In degrees. Lines are at least 72 pixels apart. */
const step = computed(() => {
  const most = (180 * 360) / camera.transform.k
  return most >= 30 ? (most >= 90 ? 90 : 30) : roundBelow(most)
})

interface Line {
  at: number
  text: string
}

function linesBetween(low: number, high: number, every: number, axis: 0 | 1): Line[] {
  const first = Math.ceil(low / every)
  const digits = Math.max(0, -Math.floor(Math.log10(every)))
  return Array.from({ length: Math.max(0, Math.floor(high / every) - first + 1) }, (_, nth) => {
    const degrees = (first + nth) * every
    const point = camera.pointOf({ longitude: axis ? 0 : degrees, latitude: axis ? degrees : 0 })
    const side = degrees === 0 ? '' : (axis ? 'SN' : 'WE')[Number(degrees > 0)]
    return { at: Math.round(point[axis]) + 0.5, text: `${Math.abs(degrees).toFixed(digits)}°${side}` }
  })
}

const meridiansEvery = (degrees: number): Line[] =>
  linesBetween(camera.bounds.west, camera.bounds.east, degrees, 0)
const parallelsEvery = (degrees: number): Line[] =>
  linesBetween(Math.max(camera.bounds.south, -85), Math.min(camera.bounds.north, 85), degrees, 1)

function gridOf(degrees: number): string {
  const [across, down] = [meridiansEvery(degrees), parallelsEvery(degrees)]
  return [
    ...across.map(({ at }) => `M${at} 0V${camera.height}`),
    ...down.map(({ at }) => `M0 ${at}H${camera.width}`),
  ].join('')
}

const scale = computed(() => {
  const most = 110 * camera.metresPerPixel
  const one = metresIn[unitFor(most, unit.value)]
  const metres = roundBelow(most / one) * one
  return { width: Math.round(metres / camera.metresPerPixel), text: formatDistance(metres, unit.value) }
})
</script>

<template>
  <path v-if="camera.closeness > 0" class="lines" :d="gridOf(step / 5)" :opacity="0.03 * camera.closeness" />
  <path class="lines" :d="gridOf(step)" opacity="0.08" />
  <template v-for="{ at, text } in meridiansEvery(step)" :key="at">
    <text v-if="at > 50 && at < camera.width - 90" :x="at + 4" y="13">{{ text }}</text>
  </template>
  <template v-for="{ at, text } in parallelsEvery(step)" :key="at">
    <text v-if="at > 16 && at < camera.height - 32" x="5" :y="at - 4">{{ text }}</text>
  </template>
  <g class="scale" :transform="`translate(10.5 ${Math.round(camera.height) - 10.5})`">
    <path :d="`M0 -5V0H${scale.width}V-5`" />
    <text x="5" y="-5">{{ scale.text }}</text>
  </g>
</template>

<style scoped>
.lines {
  stroke: var(--text);
}

text {
  fill: var(--text-faint);
  font-size: 10px;
}

.scale path {
  fill: none;
  stroke: var(--text-muted);
}

.scale text {
  fill: var(--text-muted);
  font-size: 11px;
}
</style>
