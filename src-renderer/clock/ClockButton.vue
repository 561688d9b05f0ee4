<script setup lang="ts">
import { Clock, ClockFading, Snowflake } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import { formatDuration } from '../ui/format'
import { useClock } from './clock'

const clock = useClock()
const icons = { real: Clock, shifted: ClockFading, frozen: Snowflake }

const label = computed(() => {
  const { mode, lead } = clock.status
  if (mode !== 'shifted') return mode === 'real' ? t('Real time') : t('Frozen')
  return `${lead < 0 ? '−' : '+'}${formatDuration(Math.abs(lead))}`
})
</script>

<template>
  <button
    type="button"
    aria-haspopup="dialog"
    :class="{ paused: clock.status.mode !== 'real' }"
    :aria-label="t('Clock: {state}', { state: label })"
    :title="t('Freeze or advance the store’s clock')"
    @click="clock.isDialogOpen = true"
  >
    <component :is="icons[clock.status.mode]" :size="12" aria-hidden="true" />
    {{ label }}
  </button>
</template>
