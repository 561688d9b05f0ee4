<script setup lang="ts">
import { computed, shallowRef, useId, watch } from 'vue'
import type { RowRange } from '../../../src-main/api/common'
import type { BitWindow } from '../../../src-main/api/editors/bits'
import { bitAt } from './bits'
import type { GridLayout } from './grid-layout'

/** The rows on screen as a picture: a path for each state of a bit, filled with a byte's worth of squares. */
const props = defineProps<{ bits: BitWindow; layout: GridLayout; rows: RowRange; end: number }>()

const id = useId()
const gap = computed(() => (props.layout.cell > 10 ? 2 : 1))
const outline = (holds: (offset: number) => boolean | undefined): string =>
  props.layout.outline(props.rows.start, props.rows.count, holds)

const layers = computed(() => {
  const { bits, end } = props
  return [
    { state: 'clear', digit: '0', path: outline((at) => at < bits.length * 8 && bitAt(bits, at) === false) },
    { state: 'set', digit: '1', path: outline((at) => bitAt(bits, at)) },
    { state: 'spare', digit: '', path: outline((at) => at >= bits.length * 8 && at < end) },
  ]
})

const flash = shallowRef('')
watch(
  () => props.bits,
  (now, before) => {
    const changed = outline((at) => bitAt(before, at) === !bitAt(now, at) && bitAt(now, at) !== undefined)
    if (changed) flash.value = changed
  },
)
watch([() => props.rows, () => props.layout], () => (flash.value = ''))
</script>

<template>
  <svg :width="layout.width" :height="rows.count * layout.cell" aria-hidden="true">
    <g v-for="{ state, digit, path } in layers" :key="state" :class="state">
      <pattern :id="id + state" :width="layout.byteWidth" :height="layout.cell" patternUnits="userSpaceOnUse">
        <g v-for="bit in 8" :key="bit" :transform="`translate(${(bit - 1) * layout.cell})`">
          <rect :width="layout.cell - gap" :height="layout.cell - gap" :rx="Math.floor(layout.cell / 7)" />
          <text v-if="layout.cell > 20" :x="(layout.cell - gap) / 2" :y="(layout.cell - gap) / 2">
            {{ digit }}
          </text>
        </g>
      </pattern>
      <path :d="path" :fill="`url(#${id}${state})`" />
    </g>
    <path :key="flash" class="flash" :d="flash" />
  </svg>
</template>

<style scoped>
text {
  font: 11px var(--font-data);
  dominant-baseline: central;
  text-anchor: middle;
}

.clear rect {
  fill: color-mix(in srgb, var(--text) 9%, transparent);
}

.clear text {
  fill: var(--text-faint);
}

.set rect {
  fill: var(--accent);
}

.set text {
  fill: var(--on-accent);
}

.spare rect {
  fill: color-mix(in srgb, var(--text) 3%, transparent);
}

.flash {
  fill: transparent;
  animation: flash 0.9s ease-in;
}

@keyframes flash {
  from {
    fill: var(--flash);
  }
}
</style>
