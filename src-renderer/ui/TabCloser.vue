<script setup lang="ts">
import { X } from '@lucide/vue'

/** For the pointer alone: a tab may hold no control of its own, so the keyboard closes it with Delete. */
defineEmits<{ close: [] }>()
</script>

<template>
  <span class="tab-closer" aria-hidden="true" @click.stop="$emit('close')"><X :size="12" /></span>
</template>

<style scoped>
.tab-closer {
  display: grid;
  flex: none;
  place-items: center;
  width: 18px;
  height: 18px;
  border-radius: var(--radius);
  color: var(--text-muted);
}

.tab-closer:hover {
  background: var(--hover);
}
</style>
