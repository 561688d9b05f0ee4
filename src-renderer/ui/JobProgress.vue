<script setup lang="ts">
import { NProgress } from 'naive-ui'
import { formatCountOf } from './format'

defineProps<{ label: string; noun: string; fraction: number; keys: number }>()
</script>

<template>
  <div class="job-progress">
    <NProgress
      :percentage="Math.round(fraction * 100)"
      :show-indicator="false"
      :height="6"
      :aria-label="label"
    />
    <p class="muted">
      <span>{{ formatCountOf(keys, noun) }} so far</span>
      <span>{{ Math.round(fraction * 100) }}%</span>
    </p>
  </div>
</template>

<style scoped>
p {
  display: flex;
  justify-content: space-between;
  margin-top: 12px;
  font-variant-numeric: tabular-nums;
}
</style>
