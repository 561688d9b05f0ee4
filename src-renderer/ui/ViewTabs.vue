<script setup lang="ts" generic="View extends string">
import { formatCount } from './format'
import { stepThroughTabs } from './tab-keys'

/** A view's title, with how many rows it has. */
type Tab = { title: string; count?: number }

defineProps<{ label: string; views: Record<View, Tab> }>()
const current = defineModel<View>({ required: true })
</script>

<template>
  <div class="view-tabs" role="tablist" :aria-label="label" @keydown="stepThroughTabs">
    <button
      v-for="[view, { title, count }] in Object.entries<Tab>(views)"
      :key="view"
      type="button"
      role="tab"
      :aria-selected="view === current"
      :tabindex="view === current ? 0 : -1"
      @click="current = view as View"
    >
      {{ title }}
      <span v-if="typeof count === 'number'" class="number muted">{{ formatCount(count) }}</span>
    </button>
  </div>
</template>

<style scoped>
.view-tabs {
  display: flex;
  flex: none;
  gap: 2px;
}

button {
  height: 26px;
  padding: 0 9px;
  border: 0;
  border-radius: var(--radius);
  background: none;
  color: var(--text-muted);
  font: inherit;
  cursor: pointer;
}

button:hover {
  background: var(--hover);
}

button[aria-selected='true'] {
  background: var(--accent-soft);
  color: var(--text);
}

.number {
  margin-left: 2px;
  font-size: 12px;
}
</style>
