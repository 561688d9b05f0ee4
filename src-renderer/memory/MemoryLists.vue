<script setup lang="ts">
import { ref } from 'vue'
import { t } from '../../language'
import type { MemoryReport } from '../../src-main/api/memory'
import { formatCount } from '../ui/format'
import { stepThroughTabs } from '../ui/tab-keys'
import LargestKeys from './LargestKeys.vue'
import OverrunKeys from './OverrunKeys.vue'
import PrefixView from './PrefixView.vue'

defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

const views = {
  prefixes: { title: t('By prefix'), component: PrefixView },
  largest: { title: t('Largest keys'), component: LargestKeys },
  overruns: { title: t('Just past a limit'), component: OverrunKeys },
}
const current = ref<keyof typeof views>('prefixes')
</script>

<template>
  <div class="memory-lists">
    <div class="toolbar" role="tablist" :aria-label="t('Views of the memory')" @keydown="stepThroughTabs">
      <button
        v-for="({ title }, id) in views"
        :key="id"
        type="button"
        role="tab"
        :aria-selected="id === current"
        :tabindex="id === current ? 0 : -1"
        @click="current = id"
      >
        {{ title }}
        <span v-if="id === 'overruns'" class="number">{{ formatCount(report.overruns) }}</span>
      </button>
    </div>
    <div class="panel" role="tabpanel" :aria-label="views[current].title">
      <KeepAlive>
        <component :is="views[current].component" :report="report" :shows-database="showsDatabase" />
      </KeepAlive>
    </div>
  </div>
</template>

<style scoped>
.memory-lists,
.panel {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.toolbar {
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
