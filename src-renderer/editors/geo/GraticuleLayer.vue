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

function linesBetween(
  low: number,
  high: number,
  axis: 0 | 1,
  [plus, minus]: string,
): { at: number; text: string }[] {
  const first = Math.ceil(low / step.value)
  const digits = Math.max(0, -Math.floor(Math.log10(step.value)))
  return Array.from({ length: Math.max(0, Math.floor(high / step.value) - first + 1) }, (_, nth) => {
    const degrees = (first + nth) * step.value
    const at = camera.pointOf(
      axis ? { longitude: 0, latitude: degrees } : { longitude: degrees, latitude: 0 },
    )[axis]
    const side = degrees === 0 ? '' : degrees > 0 ? plus : minus
    return { at: Math.round(at) + 0.5, text: `${Math.abs(degrees).toFixed(digits)}°${side}` }
  })
}

const meridians = computed(() => linesBetween(camera.bounds.west, camera.bounds.east, 0, 'EW'))
const parallels = computed(() =>
  linesBetween(Math.max(camera.bounds.south, -85), Math.min(camera.bounds.north, 85), 1, 'NS'),
)
const lines = computed(() =>
  [
    ...meridians.value.map(({ at }) => `M${at} 0V${camera.height}`),
    ...parallels.value.map(({ at }) => `M0 ${at}H${camera.width}`),
  ].join(''),
)

const scale = computed(() => {
  const most = 110 * camera.metresPerPixel
  const one = metresIn[unitFor(most, unit.value)]
  const metres = roundBelow(most / one) * one
  return { width: Math.round(metres / camera.metresPerPixel), text: formatDistance(metres, unit.value) }
})
</script>

<template>
  <path class="lines" :d="lines" />
  <template v-for="{ at, text } in meridians" :key="at">
    <text v-if="at > 50 && at < camera.width - 90" :x="at + 4" y="13">{{ text }}</text>
  </template>
  <template v-for="{ at, text } in parallels" :key="at">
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
  opacity: 0.08;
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
