<script setup lang="ts">
import { NProgress } from 'naive-ui'
import { tn } from '../../language'

/** With `countsRows`, `keys` is a count of a table's rows. */
defineProps<{ label: string; countsRows?: boolean; fraction: number; keys: number }>()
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
      <span v-if="countsRows">{{ tn(keys, '{count} row so far', '{count} rows so far') }}</span>
      <span v-else>{{ tn(keys, '{count} key so far', '{count} keys so far') }}</span>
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
