<script setup lang="ts">
import { FastForward, Play, RotateCcw, Snowflake } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { watch } from 'vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import { useClock } from './clock'
import ClockBanner from './ClockBanner.vue'
import ClockDialog from './ClockDialog.vue'

const clock = useClock()
const message = useMessage()

watch(
  () => clock.failure,
  (failure) => failure && message.warning(failure.message),
)

useAction({
  id: 'advance-clock',
  title: t('Advance the clock…'),
  icon: FastForward,
  run: () => (clock.isDialogOpen = true),
})
useAction({
  id: 'freeze-clock',
  title: t('Freeze the clock'),
  icon: Snowflake,
  when: () => clock.status.mode !== 'frozen',
  run: () => clock.set('freeze'),
})
useAction({
  id: 'resume-clock',
  title: t('Resume the clock'),
  icon: Play,
  when: () => clock.status.mode === 'frozen',
  run: () => clock.set('resume'),
})
useAction({
  id: 'reset-clock',
  title: t('Reset the clock to real time'),
  icon: RotateCcw,
  when: () => clock.status.mode !== 'real',
  run: () => clock.set('reset'),
})
</script>

<template>
  <ClockBanner v-if="clock.status.mode !== 'real'" />
  <ClockDialog v-if="clock.isDialogOpen" />
</template>
