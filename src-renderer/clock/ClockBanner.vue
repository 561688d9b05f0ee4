<script setup lang="ts">
import { ClockFading, Snowflake } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import { formatDuration } from '../ui/format'
import { useUndo } from '../undo/undo'
import { useClock } from './clock'
import { useClockWords } from './describe-clock'

const clock = useClock()
const undo = useUndo()
const jump = computed(() => undo.next.undo?.jump)
const words = useClockWords()
const isFrozen = computed(() => clock.status.mode === 'frozen')
</script>

<template>
  <section class="clock-banner" :aria-label="t('The clock is off real time')">
    <component :is="isFrozen ? Snowflake : ClockFading" :size="15" aria-hidden="true" />
    <p>
      <strong role="status">{{
        isFrozen ? t('The clock is frozen.') : t('The clock has been moved.')
      }}</strong>
      {{ t('It reads {time}.', { time: words.time }) }}
      <span class="muted">{{ words.distance }}</span>
    </p>
    <NButton
      v-if="jump"
      size="small"
      :loading="undo.job.progress !== null"
      :title="
        t('Set the clock back by {duration}, and bring back what has expired', {
          duration: formatDuration(jump),
        })
      "
      @click="undo.run('undo')"
    >
      {{ t('Undo jump') }}
    </NButton>
    <NButton size="small" @click="clock.set(isFrozen ? 'resume' : 'freeze')">
      {{ isFrozen ? t('Resume') : t('Freeze') }}
    </NButton>
    <NButton size="small" @click="clock.isDialogOpen = true">{{ t('Advance…') }}</NButton>
    <NButton size="small" :title="t('Every key keeps the time that it has left')" @click="clock.set('reset')">
      {{ t('Reset to real time') }}
    </NButton>
  </section>
</template>

<style scoped>
.clock-banner {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  min-height: 38px;
  padding: 5px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--warning-soft);
  font-variant-numeric: tabular-nums;
}

.clock-banner > .lucide {
  color: var(--warning);
}

p {
  flex: 1;
  min-width: 0;
}

strong {
  font-weight: 600;
}
</style>
