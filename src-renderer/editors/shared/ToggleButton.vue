<script setup lang="ts">
import type { Component } from 'vue'

/** A toolbar's mode or tool, which is on or off. */
defineProps<{ icon: Component; label: string; pressed: boolean }>()
</script>

<template>
  <button type="button" class="toggle-button" :aria-pressed="pressed">
    <component :is="icon" :size="14" aria-hidden="true" />
    {{ label }}
  </button>
</template>

<style scoped>
.toggle-button {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 5px;
  height: 26px;
  padding: 0 8px;
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  font: inherit;
  cursor: pointer;
}

.toggle-button:hover {
  background: var(--hover);
}

.toggle-button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--text);
}
</style>
