<script setup lang="ts">
import { CalendarDays, Grid3x3 } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import { clamp } from '../../ui/clamp'
import { formatCount } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import { useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import { useReading } from '../shared/reading'
import ReadingCover from '../shared/ReadingCover.vue'
import { useRecentChoice } from '../shared/recent-choices'
import ToggleButton from '../shared/ToggleButton.vue'
import BitCalendar from './BitCalendar.vue'
import BitGrid from './BitGrid.vue'
import { dayOf, formatDay, guessStart, parseDay } from './calendar'
import { zoomLevels } from './grid-layout'
import GridTools from './GridTools.vue'

const editor = useEditor()
const readOnly = useReadOnly()
const message = useMessage()
const grid = useTemplateRef('grid')
const name = bytesToText(editor.key.key)

const head = useReading(() => call('bitmap.read', { ...editor.key, start: 0, count: 1 }))
const count = useReading(() => call('bitmap.count', editor.key))
const length = computed(() => head.value?.length ?? 0)
/** What is guessed from the length stays as it is while the value grows. */
const firstLength = computed<number | undefined>((before) => before ?? head.value?.length)
const guess = computed(() => guessStart(name, firstLength.value ?? 0))

const chosenMode = useRecentChoice<'grid' | 'calendar'>('bitmap.mode', name)
const mode = computed(() => chosenMode.value ?? (guess.value ? 'calendar' : 'grid'))
// Keys that have no date in their names share a start with their folder.
const chosenStart = useRecentChoice<number>(
  'bitmap.start',
  guessStart(name, 0) ? name : name.replace(/:[^:]*$/, ':'),
)
const start = computed(() => chosenStart.value ?? guess.value?.day ?? dayOf(new Date().getFullYear(), 0))

const cursor = ref(0)
const chosenLevel = ref<number>()
const level = computed(
  () => chosenLevel.value ?? zoomLevels.length - ((firstLength.value ?? 0) <= 64 ? 1 : 2),
)

const status = computed(() => {
  if (!head.value) return ''
  const bits = length.value * 8
  if (count.value === undefined) return tn(bits, '{count} bit', '{count} bits')
  return t('{set} of {bits} bits set', { set: formatCount(count.value), bits: formatCount(bits) })
})
const hint = computed(() => {
  if (mode.value === 'calendar') return readOnly ? '' : t('Click a day to flip its bit')
  const offset = formatCount(cursor.value)
  return readOnly ? t('Offset {offset}', { offset }) : t('Offset {offset} · Space flips it', { offset })
})

function zoom(by: number): void {
  chosenLevel.value = clamp(level.value + by, 0, zoomLevels.length - 1)
}

function go(offset: number): void {
  if (offset >= length.value * 8)
    message.info(
      tn(length.value * 8, 'The value ends after {count} bit.', 'The value ends after {count} bits.'),
    )
  else grid.value?.focus()
  grid.value?.moveTo(Math.min(offset, length.value * 8 - 1))
}

async function seek(direction: 'next' | 'previous'): Promise<void> {
  const from = cursor.value + (direction === 'next' ? 1 : -1)
  const result = await call('bitmap.seek', { ...editor.key, from, direction })
  if (!result.ok) message.warning(result.error.message)
  else if (result.value !== null) grid.value?.moveTo(result.value)
  else message.info(direction === 'next' ? t('No later bit is set.') : t('No earlier bit is set.'))
}

function onStartTyped({ target }: Event): void {
  const day = parseDay((target as HTMLInputElement).value)
  if (day !== null) chosenStart.value = day
}
</script>

<template>
  <EditorFrame :status="status" :hint="hint">
    <template #toolbar>
      <ToggleButton
        :icon="Grid3x3"
        :label="t('Grid')"
        :pressed="mode === 'grid'"
        @click="chosenMode = 'grid'"
      />
      <ToggleButton
        :icon="CalendarDays"
        :label="t('Calendar')"
        :pressed="mode === 'calendar'"
        @click="chosenMode = 'calendar'"
      />
      <span class="spacer" />
      <GridTools
        v-if="mode === 'grid'"
        :level="level"
        @zoom="zoom"
        @seek="seek"
        @go="go"
        @set="grid?.moveTo($event)"
        @problem="message.warning"
      />
      <label v-else class="start muted">
        {{ t('Offset 0 is') }}
        <input
          type="date"
          min="1900-01-01"
          max="2999-12-31"
          :value="formatDay(start)"
          @change="onStartTyped"
        />
      </label>
    </template>
    <ReadingCover v-if="!head.value" :failure="head.failure" />
    <BitCalendar v-else-if="mode === 'calendar'" :start="start" :months="guess?.months ?? 12" />
    <BitGrid
      v-else
      ref="grid"
      v-model:cursor="cursor"
      :cell="zoomLevels[level]!"
      :length="length"
      @zoom="zoom"
      @seek="seek"
    />
  </EditorFrame>
</template>

<style scoped>
.start {
  display: flex;
  align-items: center;
  gap: 8px;
}

input {
  height: 26px;
  padding: 0 6px 0 8px;
  border: 1px solid var(--border-strong);
  border-radius: 3px;
  background: var(--surface);
  color: var(--text);
  font: inherit;
}
</style>
