<script setup lang="ts">
import { Play, RotateCcw, Snowflake } from '@lucide/vue'
import { NButton, NButtonGroup, NInput } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { t } from '../../language'
import { call } from '../api/client'
import { useStoreTime } from '../shell/source-clock'
import { usePreview } from '../snapshots/preview'
import { formatDuration, formatTime } from '../ui/format'
import { useJob } from '../ui/job'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import { useNow } from '../ui/now'
import UndoLine from '../undo/UndoLine.vue'
import { useClock } from './clock'
import { useClockWords } from './describe-clock'
import { describeJump, parseJump } from './jump-text'

const presets = ['10s', '1m', '15m', '1h', '1d', '1w']

const clock = useClock()
const words = useClockWords()
const job = useJob()
const [storeTime, realTime] = [useStoreTime(), useNow()]
const typed = ref('1h')

const ms = computed(() => parseJump(typed.value, storeTime.value))
const isFrozen = computed(() => clock.status.mode === 'frozen')
// By the text, since the distance to a date changes with every tick.
const preview = usePreview(
  () => (ms.value === null || job.progress ? null : typed.value),
  (name) => call('clock.preview', { job: name, ms: ms.value ?? 1 }),
)
const canAdvance = computed(() => ms.value !== null && preview.isCurrent)

// Apps write, and a running clock brings more keys within reach.
watch([() => Math.floor(realTime.value / 1000), () => clock.status], preview.refresh)

async function advance(): Promise<void> {
  const distance = ms.value
  if (distance === null || !canAdvance.value) return
  const result = await job.run((name) => call('clock.advance', { job: name, ms: distance }))
  clock.adopt(result)
  if (result.ok) clock.isDialogOpen = false
}

function close(): void {
  if (job.progress) job.cancel()
  else clock.isDialogOpen = false
}
</script>

<template>
  <ModalDialog :title="t('The store’s clock')" :width="480" @submit="advance" @close="close">
    <div class="reading">
      <p class="time data">{{ words.time }}</p>
      <p class="muted">{{ words.distance }}</p>
    </div>
    <div class="buttons">
      <NButton size="small" @click="clock.set(isFrozen ? 'resume' : 'freeze')">
        <template #icon
          ><component :is="isFrozen ? Play : Snowflake" :size="14" aria-hidden="true"
        /></template>
        {{ isFrozen ? t('Resume') : t('Freeze') }}
      </NButton>
      <NButton size="small" :disabled="clock.status.mode === 'real'" @click="clock.set('reset')">
        <template #icon><RotateCcw :size="14" aria-hidden="true" /></template>
        {{ t('Reset to real time') }}
      </NButton>
    </div>

    <h3 class="section-title">{{ t('Advance by') }}</h3>
    <JobProgress v-if="job.progress" :label="t('Taking a checkpoint')" v-bind="job.progress" />
    <template v-else>
      <div class="buttons">
        <NButtonGroup size="small" :aria-label="t('Common durations')">
          <NButton
            v-for="preset in presets"
            :key="preset"
            :type="typed === preset ? 'primary' : 'default'"
            :ghost="typed === preset"
            :aria-pressed="typed === preset"
            @click="typed = preset"
          >
            {{ preset }}
          </NButton>
        </NButtonGroup>
        <NInput
          v-model:value="typed"
          class="data"
          size="small"
          :placeholder="t('90s, 2h or a date')"
          :status="ms === null && typed !== '' ? 'warning' : undefined"
          :input-props="{ 'aria-label': t('Advance by'), spellcheck: false }"
        />
      </div>
      <div class="outcome">
        <p v-if="ms === null" class="muted" role="status">
          {{ t('Write a duration such as 90s or 1h 30m, or a later date as YYYY-MM-DD HH:MM.') }}
        </p>
        <p v-else-if="preview.failure" class="problem" role="alert">{{ preview.failure.message }}</p>
        <template v-else>
          <p class="count" :class="{ muted: !preview.isCurrent }" role="status">
            {{ preview.outcome ? describeJump(preview.outcome) : t('Counting the keys…') }}
          </p>
          <p class="muted">
            {{ t('The clock will read {time}.', { time: formatTime(storeTime + ms) ?? '' }) }}
          </p>
          <UndoLine effect="local" />
        </template>
      </div>
    </template>

    <template #actions>
      <NButton @click="close">{{ job.progress ? t('Cancel') : t('Close') }}</NButton>
      <NButton type="primary" attr-type="submit" :disabled="!canAdvance">
        {{ ms === null ? t('Advance') : t('Advance {duration}', { duration: formatDuration(ms) }) }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.time {
  font-size: 20px;
  line-height: 30px;
}

.buttons {
  display: flex;
  gap: 8px;
}

.buttons .n-input {
  flex: 1;
  min-width: 0;
}

.section-title {
  padding-top: 14px;
  border-top: 1px solid var(--border);
  margin-top: 4px;
}

/* As high as its three lines, so that typing does not move the buttons. */
.outcome {
  min-height: 58px;
  font-variant-numeric: tabular-nums;
}

.count {
  font-weight: 600;
}

.problem {
  color: var(--warning);
}
</style>
