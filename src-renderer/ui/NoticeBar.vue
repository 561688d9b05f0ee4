<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'

/** A warning across the top of a pane or a form: what happened, then what can be done about it. */
defineSlots<{ default(): unknown; actions?(): unknown }>()
</script>

<template>
  <div class="notice-bar" role="alert">
    <TriangleAlert :size="15" aria-hidden="true" />
    <p><slot /></p>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.notice-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  min-height: 36px;
  padding: 5px 12px;
  background: var(--warning-soft);
}

.notice-bar > .lucide {
  color: var(--warning);
}

p {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
</style>
