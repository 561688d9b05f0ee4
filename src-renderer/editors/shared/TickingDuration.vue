<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../../language'
import { sourceTime, useSourceTime } from '../../shell/source-clock'
import { formatDuration } from '../../ui/format'

/** Counts down what was `left`, or up from what had `passed`, when the store answered. */
const props = defineProps<{ left?: number; passed?: number }>()

const now = useSourceTime()
const answer = computed(() => ({ left: props.left, passed: props.passed ?? 0, at: sourceTime() }))
const text = computed(() => {
  const { left, passed, at } = answer.value
  if (left === 0) return t('expired')
  const since = Math.max(0, now.value - at)
  const duration = left === undefined ? passed + since : left - since
  return duration < 1000 ? t('<1 s') : formatDuration(duration)
})
</script>

<template>
  <span>{{ text }}</span>
</template>
