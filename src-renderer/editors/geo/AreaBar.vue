<script setup lang="ts">
import { NInputNumber } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../../language'
import type { Area } from '../../../src-main/api/editors/geo'
import SelectInput from '../../ui/SelectInput.vue'
import { metresIn, useUnit, type Unit } from './distances'
import { mostLatitude } from './positions'

const area = defineModel<Area>({ required: true })

const unit = useUnit()
const units = Object.keys(metresIn).map((name) => ({ value: name as Unit, label: name }))

interface NumberField {
  label: string
  value: number
  min: number
  max: number
  set: (value: number) => void
}

function coordinate(label: string, axis: 'longitude' | 'latitude', max: number): NumberField {
  const set = (value: number): void => {
    area.value = { ...area.value, centre: { ...area.value.centre, [axis]: value } }
  }
  return { label, value: area.value.centre[axis], min: -max, max, set }
}

function length(label: string, name: string, metres: number): NumberField {
  const one = metresIn[unit.value]
  const set = (value: number): void => {
    if (value > 0) area.value = { ...area.value, [name]: value * one }
  }
  return { label, value: Number((metres / one).toPrecision(8)), min: 0, max: Math.ceil(41e6 / one), set }
}

const fields = computed(() => [
  coordinate(t('Longitude'), 'longitude', 180),
  coordinate(t('Latitude'), 'latitude', mostLatitude),
  ...(area.value.shape === 'circle'
    ? [length(t('Radius'), 'radius', area.value.radius)]
    : [length(t('Width'), 'width', area.value.width), length(t('Height'), 'height', area.value.height)]),
])
</script>

<template>
  <div class="area-bar" role="group" :aria-label="t('Search area')">
    <div v-for="({ label, value, min, max, set }, nth) in fields" :key="label" :class="{ wide: nth < 2 }">
      <span class="muted" aria-hidden="true">{{ label }}</span>
      <NInputNumber
        class="data"
        size="small"
        placeholder=""
        v-bind="{ value, min, max }"
        :show-button="false"
        :input-props="{ 'aria-label': label }"
        @update:value="$event === null || set($event)"
      />
    </div>
    <div class="unit"><SelectInput v-model="unit" small :choices="units" :aria-label="t('Unit')" /></div>
  </div>
</template>

<style scoped>
.area-bar {
  display: flex;
  flex: none;
  align-items: flex-end;
  gap: 6px;
  padding: 2px 10px 5px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-size: 11px;
}

.area-bar > div {
  flex: 0 1 84px;
  min-width: 0;
}

.area-bar > .wide {
  flex-basis: 112px;
}

.area-bar > .unit {
  display: flex;
  flex: 0 0 62px;
  font-size: 13px;
}
</style>
