<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t, tn } from '../../../language'

defineProps<{ count: number; action: string; danger?: boolean }>()
defineEmits<{ run: []; clear: [] }>()
</script>

<template>
  <div class="selection-bar" role="group" :aria-label="t('Selected rows')">
    <span class="spacer" role="status">{{ tn(count, '{count} row selected', '{count} rows selected') }}</span>
    <NButton size="small" quaternary @click="$emit('clear')">{{ t('Clear selection') }}</NButton>
    <NButton size="small" :type="danger ? 'error' : 'default'" ghost @click="$emit('run')">{{
      action
    }}</NButton>
  </div>
</template>

<style scoped>
.selection-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  height: 36px;
  padding: 0 10px;
  border-top: 1px solid var(--border);
  background: var(--panel);
}
</style>
