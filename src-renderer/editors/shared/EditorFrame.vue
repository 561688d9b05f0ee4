<script setup lang="ts">
import { t } from '../../../language'

/** An editor's three bands: its controls, its content, and a line that says what is shown. */
defineProps<{ status: string; hint?: string }>()
defineSlots<{ toolbar(): unknown; default(): unknown }>()
</script>

<template>
  <div class="toolbar"><slot name="toolbar" /></div>
  <slot />
  <div class="status-line muted">
    <span class="truncate" role="status" aria-live="off" :aria-label="t('Summary')">{{ status }}</span>
    <span class="hint truncate">{{ hint }}</span>
  </div>
</template>

<style scoped>
.status-line {
  display: flex;
  flex: none;
  align-items: center;
  gap: 16px;
  height: 26px;
  padding: 0 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.hint {
  flex: 1;
  color: var(--text-faint);
  text-align: right;
}
</style>
