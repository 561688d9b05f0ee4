<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { Reading } from '../../src-main/api/activity'
import LinePlot from './LinePlot.vue'
import { formatReading, formatTimeOfDay, type Measure } from './measures'

const props = defineProps<{ measure: Measure; readings: Reading[]; span: number }>()

const pointedTime = ref<number | null>(null)
const pointed = computed(() => props.readings.find(({ time }) => time === pointedTime.value))

const summary = computed(() => {
  const { id, format } = props.measure
  const values = props.readings.flatMap((reading) => reading[id] ?? [])
  if (values.length > 0)
    return t('Low {low} · peak {peak}', {
      low: format(Math.min(...values)),
      peak: format(Math.max(...values)),
    })
  return props.readings.some(({ clients }) => clients !== null)
    ? t('No key was looked up')
    : t('No readings yet')
})
</script>

<template>
  <figure :aria-label="measure.title">
    <figcaption>
      <span class="truncate">{{ measure.title }}</span>
      <strong class="number">{{ formatReading(measure, pointed ?? readings.at(-1)) }}</strong>
      <span class="summary muted truncate">
        {{ pointed ? t('At {time}', { time: formatTimeOfDay(pointed.time) }) : summary }}
      </span>
    </figcaption>
    <LinePlot v-bind="props" @point="pointedTime = $event" />
  </figure>
</template>

<style scoped>
figure {
  display: grid;
  grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  gap: 6px;
  margin: 0;
  padding: 10px 14px 6px 6px;
}

figure + figure {
  border-left: 1px solid var(--border);
}

figcaption {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: baseline;
  column-gap: 8px;
  padding-left: 8px;
}

strong {
  font-size: 15px;
  font-weight: 600;
}

.summary {
  grid-column: 1 / -1;
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
</style>
