<script setup lang="ts">
import type { Component } from 'vue'

/** Fills a pane that has nothing to show, or (`problem`) could not load it. */
defineProps<{ icon?: Component; title: string; problem?: boolean }>()
defineSlots<{ default?(): unknown; actions?(): unknown }>()
</script>

<template>
  <div class="empty-state" :class="{ problem }" :role="problem ? 'alert' : 'status'">
    <span v-if="icon" class="icon"><component :is="icon" :size="20" aria-hidden="true" /></span>
    <h2>{{ title }}</h2>
    <p v-if="$slots.default" class="muted"><slot /></p>
    <div v-if="$slots.actions" class="actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty-state {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 4px;
  padding: 24px;
  text-align: center;
}

.icon {
  display: grid;
  place-items: center;
  width: 40px;
  height: 40px;
  margin-bottom: 8px;
  border-radius: 10px;
  background: var(--hover);
  color: var(--text-muted);
}

.problem .icon {
  background: var(--warning-soft);
  color: var(--warning);
}

h2 {
  font-size: 14px;
  font-weight: 600;
}

p {
  max-width: 380px;
  overflow-wrap: anywhere;
  white-space: pre-line;
  text-wrap: pretty;
}

.actions {
  display: flex;
  gap: 8px;
  margin-top: 12px;
}
</style>
