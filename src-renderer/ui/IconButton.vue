<script setup lang="ts">
import type { Component } from 'vue'

/** `label` is both the tooltip and the name that a screen reader says. */
defineProps<{ icon: Component; label: string; danger?: boolean; small?: boolean }>()
</script>

<template>
  <button type="button" class="icon-button" :class="{ danger, small }" :aria-label="label" :title="label">
    <component :is="icon" :size="small ? 13 : 15" aria-hidden="true" />
  </button>
</template>

<style scoped>
.icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: 26px;
  height: 26px;
  padding: 0;
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  cursor: pointer;
}

.small {
  width: 20px;
  height: 20px;
}

.icon-button:enabled:hover {
  background: var(--hover);
  color: var(--text);
}

.danger:enabled:hover {
  color: var(--danger);
}

.icon-button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}

.icon-button:disabled {
  cursor: default;
  opacity: 0.4;
}
</style>
