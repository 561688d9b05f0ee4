<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { t } from '../../language'
import type { Format, Layer, Reading } from '../../src-main/api/values'
import SelectInput from '../ui/SelectInput.vue'
import { formatNames, layerNames } from './wording'

const props = defineProps<{
  reading: Reading
  /** One part of a longer value can only be text or hex. */
  isPart: boolean
  isChosen: boolean
  choose: (wanted: Partial<Reading>) => Promise<void>
}>()

const mostLayers = 4
const allLayers = Object.keys(layerNames) as Layer[]

/** Shown until it is granted or refused, after which the lists say what is really on screen. */
const asked = shallowRef<Partial<Reading>>()

async function ask(wanted: Partial<Reading>): Promise<void> {
  asked.value = wanted
  await props.choose(wanted)
  asked.value = undefined
}

const format = computed<Format | null>({
  get: () =>
    asked.value
      ? (asked.value.format ?? (asked.value.layers ? props.reading.format : null))
      : props.reading.format,
  set: (format) => void ask(format ? { layers: props.reading.layers, format } : {}),
})

const formats = computed(() => [
  ...(props.isPart ? (['text', 'hex'] as const) : (Object.keys(formatNames) as Format[])).map((value) => ({
    value,
    label: formatNames[value],
  })),
  ...(props.isChosen ? [{ value: null, label: t('Detect again') }] : []),
])

const layers = computed({
  get: () => asked.value?.layers ?? props.reading.layers,
  set: (layers) => void ask({ layers }),
})

/** Any one layer, the present ones down to any depth, and one more inside them. */
const stacks = computed(() => {
  const present = props.reading.layers
  const inside = present.length > 0 && present.length < mostLayers ? allLayers : []
  return [
    [],
    ...allLayers.map((layer) => [layer]),
    ...present.slice(1).map((_, nth) => present.slice(0, nth + 2)),
    ...inside.map((layer) => [...present, layer]),
  ].map((value) => ({ value, label: value.map((layer) => layerNames[layer]).join(' › ') || t('Not packed') }))
})
</script>

<template>
  <div class="reading-picker">
    <SelectInput v-model="format" :choices="formats" :aria-label="t('Format')" :title="t('Format')" />
    <SelectInput
      v-if="!isPart"
      v-model="layers"
      :choices="stacks"
      :aria-label="t('Packing')"
      :title="t('Packing')"
    />
  </div>
</template>

<style scoped>
.reading-picker {
  display: flex;
  gap: 6px;
  min-width: 0;
}

.select-input {
  flex: 0 1 auto;
}

.reading-picker :deep(select) {
  height: 26px;
  padding: 0 24px 0 9px;
  field-sizing: content;
}

.reading-picker :deep(.lucide) {
  top: 7px;
  right: 7px;
}
</style>
