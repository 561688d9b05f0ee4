<script setup lang="ts">
import uPlot from 'uplot'
import 'uplot/dist/uPlot.min.css'
import { useThemeVars } from 'naive-ui'
import { onMounted, onUnmounted, useTemplateRef, watch } from 'vue'
import type { Reading } from '../../src-main/api/activity'
import { useElementSize } from '../ui/element-size'
import { formatTimeOfDay, type Measure } from './measures'

/** `span` is in milliseconds, back from the last reading. */
const props = defineProps<{ measure: Measure; readings: Reading[]; span: number }>()
const emit = defineEmits<{ point: [time: number | null] }>()

const box = useTemplateRef('box')
const size = useElementSize(box)
const theme = useThemeVars()
let plot: uPlot | undefined

function columns(): uPlot.AlignedData {
  return [props.readings.map(({ time }) => time), props.readings.map((reading) => reading[props.measure.id])]
}

function timeRange(): uPlot.Range.MinMax {
  const end = props.readings.at(-1)?.time ?? Date.now()
  return [end - props.span, end]
}

function options(): uPlot.Options {
  const { measure } = props
  const axis: uPlot.Axis = {
    font: `10px ${getComputedStyle(box.value!).fontFamily}`,
    stroke: () => theme.value.textColor3,
    ticks: { show: false },
  }
  return {
    ...size,
    ms: 1,
    padding: [6, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false }, sync: { key: 'activity' } },
    scales: { x: { range: timeRange }, y: { range: (_, __, peak) => [0, measure.ceiling(peak)] } },
    axes: [
      {
        ...axis,
        size: 20,
        space: 56,
        grid: { show: false },
        incrs: [0.5, 1, 2, 5, 10].map((minutes) => minutes * 60_000),
        values: (_, times, __, ___, step) =>
          times.map((time) => formatTimeOfDay(time).slice(0, step < 60_000 ? 8 : 5)),
      },
      {
        ...axis,
        size: 46,
        grid: { stroke: () => theme.value.dividerColor, width: 1 },
        splits: (_, __, ___, top) => [0, top / 2, top],
        values: (_, values) => values.map(measure.formatShort),
      },
    ],
    series: [
      {},
      {
        width: 1.5,
        stroke: () => theme.value.primaryColor,
        fill: () => `${theme.value.primaryColor}1f`,
        points: { show: true, size: 3, filter: loneReadings },
      },
    ],
    hooks: { setCursor: [({ cursor: { idx }, data }) => emit('point', data[0][idx ?? -1] ?? null)] },
  }
}

/** A value between two gaps makes no line, and so gets a dot. */
function loneReadings({ data: [, values = []] }: uPlot): number[] {
  const isGap = (at: number): boolean => (values[at] ?? null) === null
  return props.readings.flatMap((_, at) => (!isGap(at) && isGap(at - 1) && isGap(at + 1) ? [at] : []))
}

onMounted(() => (plot = new uPlot(options(), columns(), box.value!)))
onUnmounted(() => plot?.destroy())
watch([() => props.readings, theme], () => plot?.setData(columns()))
watch(size, () => plot?.setSize(size))
</script>

<template>
  <div ref="box" class="line-plot" aria-hidden="true" />
</template>

<style scoped>
.line-plot {
  min-height: 0;
  overflow: hidden;
}

.line-plot :deep(.u-cursor-x) {
  border-right: 1px solid var(--border-strong);
}
</style>
