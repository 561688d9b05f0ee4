<script setup lang="ts">
/** A thin bar that repeats a figure given in words beside it. `share` is from 0 to 1; past 1 it turns grey. */
defineProps<{ share: number }>()
</script>

<template>
  <div class="meter-bar" :class="{ over: share > 1 }" aria-hidden="true">
    <div :style="{ width: `${100 * Math.min(share, 1)}%` }" />
  </div>
</template>

<style scoped>
.meter-bar {
  height: 4px;
  margin: 4px 0;
  overflow: hidden;
  border-radius: 2px;
  background: var(--border);
}

.meter-bar > div {
  height: 100%;
  background: var(--accent);
}

.over > div {
  background: var(--text-faint);
}
</style>
