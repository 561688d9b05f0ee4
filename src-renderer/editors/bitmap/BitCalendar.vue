<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue'
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../../language'
import { clamp } from '../../ui/clamp'
import { formatCount } from '../../ui/format'
import IconButton from '../../ui/IconButton.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import { usePresent } from '../../shell/source-clock'
import FigureList from '../shared/FigureList.vue'
import ReadingCover from '../shared/ReadingCover.vue'
import { useBitWindow } from './bit-window'
import { dateOf, dayOf, formatDay, localDayAt, streaksIn } from './calendar'
import CalendarMonth from './CalendarMonth.vue'

/** `start` is the day of offset 0. At least `months` are shown. */
const props = defineProps<{ start: number; months: number }>()

/** Almost ninety years. */
const mostDays = 32_768

const sheet = useTemplateRef('sheet')
const now = usePresent()
const today = computed(() => localDayAt(now.value))
const { bits, failure, flip } = useBitWindow(
  () => 0,
  () => mostDays / 8,
)
const streaks = computed(() => bits.value && streaksIn(bits.value, today.value - props.start))

const monthOf = (day: number): number => dateOf(day).getUTCFullYear() * 12 + dateOf(day).getUTCMonth()
const firstDayOf = (month: number): number => dayOf(Math.floor(month / 12), month % 12)
const firstMonth = computed(() => monthOf(props.start))
const monthCount = computed(() => {
  const needed = monthOf(props.start + (streaks.value?.last ?? 0)) - firstMonth.value + 1
  return Math.ceil(needed / props.months) * props.months
})
const end = computed(() => Math.min(firstDayOf(firstMonth.value + monthCount.value), props.start + mostDays))

const wanted = ref(props.start)
watch(
  () => props.start,
  (start) => (wanted.value = start),
)
const cursor = computed(() => clamp(wanted.value, props.start, end.value - 1))
/** Twelve months at a time: those around the cursor. */
const page = computed(() => Math.floor((monthOf(cursor.value) - firstMonth.value) / 12))
const shownMonths = computed(() =>
  Array.from(
    { length: Math.min(12, monthCount.value - page.value * 12) },
    (_, nth) => firstMonth.value + page.value * 12 + nth,
  ),
)

const figures = computed(() => {
  const { days = 0, current = 0, longest } = streaks.value ?? {}
  const dayCount = (count: number): string => tn(count, '{count} day', '{count} days')
  const from = longest && formatDay(props.start + longest.first)
  return [
    { caption: t('Days set'), value: formatCount(days) },
    { caption: t('Current streak'), value: dayCount(current) },
    {
      caption: t('Longest streak'),
      value: dayCount(longest?.count ?? 0),
      note: from && t('From {date}', { date: from }),
    },
  ]
})

function turnPage(by: number): void {
  wanted.value = firstDayOf(firstMonth.value + (page.value + by) * 12)
}

async function onKeydown(event: KeyboardEvent): Promise<void> {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7, PageUp: -28, PageDown: 28 }
  const step = { ...steps, Home: -mostDays, End: mostDays }[event.key]
  if (step === undefined) return
  event.preventDefault()
  wanted.value = cursor.value + step
  await nextTick()
  sheet.value?.querySelector<HTMLElement>('[tabindex="0"]')?.focus()
}
</script>

<template>
  <ReadingCover v-if="!bits" :failure="failure" />
  <template v-else>
    <NoticeBar v-if="bits.length > bits.bytes.length">
      {{
        t('This value is too long to be a bit for each day. The calendar shows its first {count} bits.', {
          count: formatCount(mostDays),
        })
      }}
    </NoticeBar>
    <div class="calendar">
      <div class="head">
        <FigureList :figures="figures" />
        <span class="spacer" />
        <template v-if="monthCount > 12">
          <IconButton
            :icon="ChevronLeft"
            :label="t('Previous year')"
            :disabled="page === 0"
            @click="turnPage(-1)"
          />
          <IconButton
            :icon="ChevronRight"
            :label="t('Next year')"
            :disabled="(page + 1) * 12 >= monthCount"
            @click="turnPage(1)"
          />
        </template>
      </div>
      <div ref="sheet" class="months" :class="{ single: monthCount === 1 }" @keydown="onKeydown">
        <CalendarMonth
          v-for="month in shownMonths"
          :key="month"
          :year="Math.floor(month / 12)"
          :month="month % 12"
          v-bind="{ bits, start, end, today, cursor }"
          @visit="wanted = $event"
          @flip="flip($event - start)"
        />
      </div>
    </div>
  </template>
</template>

<style scoped>
.calendar {
  flex: 1;
  min-height: 0;
  padding: 14px 16px 16px;
  overflow-y: auto;
}

.head {
  display: flex;
  align-items: flex-start;
  margin-bottom: 12px;
}

.months {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(max(136px, 21%), 1fr));
  gap: 14px 18px;
}

.single {
  grid-template-columns: 280px;
}
</style>
