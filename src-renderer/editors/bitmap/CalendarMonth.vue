<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../../language'
import type { BitWindow } from '../../../src-main/api/editors/bits'
import { formatCount } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import { bitAt } from './bits'
import { dateOf, dayOf, formatDay } from './calendar'

/** `start`, `today` and `cursor` are days. Those from `end` on are past what the calendar shows. */
const props = defineProps<{
  year: number
  month: number
  bits: BitWindow
  start: number
  end: number
  today: number
  cursor: number
}>()
defineEmits<{ flip: [day: number]; visit: [day: number] }>()

const readOnly = useReadOnly()
const format = (day: number, options: Intl.DateTimeFormatOptions): string =>
  dateOf(day).toLocaleDateString(document.documentElement.lang, { ...options, timeZone: 'UTC' })

const monday = dayOf(2024, 0, 1)
const weekdays = Array.from({ length: 7 }, (_, nth) => format(monday + nth, { weekday: 'narrow' }))

const first = computed(() => dayOf(props.year, props.month))
const title = computed(() => format(first.value, { month: 'long', year: 'numeric' }))
const days = computed(() =>
  Array.from({ length: dayOf(props.year, props.month + 1) - first.value }, (_, nth) => {
    const day = first.value + nth
    const isShown = day >= props.start && day < props.end
    return { day, isShown, isSet: isShown && bitAt(props.bits, day - props.start) === true }
  }),
)
const setCount = computed(() => days.value.filter(({ isSet }) => isSet).length)
</script>

<template>
  <div role="group" :aria-label="title">
    <div class="title">
      {{ title }}
      <span v-if="setCount" class="muted number">{{ setCount }}</span>
    </div>
    <div class="days">
      <span v-for="(weekday, nth) in weekdays" :key="nth" aria-hidden="true">{{ weekday }}</span>
      <button
        v-for="({ day, isShown, isSet }, nth) in days"
        :key="day"
        type="button"
        :style="nth === 0 && { gridColumn: dateOf(day).getUTCDay() || 7 }"
        :disabled="!isShown"
        :tabindex="day === cursor ? 0 : -1"
        :title="isShown ? t('Offset {offset}', { offset: formatCount(day - start) }) : undefined"
        :aria-label="formatDay(day)"
        :aria-pressed="isSet"
        :aria-disabled="readOnly"
        :aria-current="day === today ? 'date' : undefined"
        @focus="$emit('visit', day)"
        @click="$emit('flip', day)"
      >
        {{ nth + 1 }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.title {
  display: flex;
  justify-content: space-between;
  margin-bottom: 2px;
  font-size: 12px;
  font-weight: 600;
}

.title span {
  font-weight: 400;
}

.days {
  display: grid;
  grid-template-columns: repeat(7, 1fr);
  gap: 2px;
  color: var(--text-faint);
  font-size: 10px;
  text-align: center;
}

button {
  aspect-ratio: 1.22;
  padding: 0;
  border: 0;
  border-radius: 3px;
  background: var(--hover);
  color: var(--text-muted);
  font: inherit;
  font-variant-numeric: tabular-nums;
  cursor: pointer;
}

button:disabled {
  background: none;
  cursor: default;
  opacity: 0.4;
}

button[aria-disabled='true'] {
  cursor: default;
}

button[aria-pressed='true'] {
  background: var(--accent);
  color: var(--on-accent);
}

button:enabled:hover {
  box-shadow: 0 0 0 1px var(--text-faint);
}

button[aria-current] {
  box-shadow:
    0 0 0 1px var(--surface),
    0 0 0 2px var(--text-muted);
  font-weight: 700;
}

button:focus-visible {
  outline-color: var(--text);
  outline-offset: 1px;
}
</style>
