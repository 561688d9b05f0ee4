<script setup lang="ts">
import { Database } from '@lucide/vue'
import { computed } from 'vue'
import SnapshotActions from '../snapshots/SnapshotActions.vue'
import { useLocalStore } from './local-store'

const store = useLocalStore()
const port = computed(() => (store.status?.port.state === 'listening' ? store.status.port.port : null))
</script>

<template>
  <header class="source-bar">
    <div class="tabs" role="tablist" aria-label="Sources">
      <div class="tab" role="tab" aria-selected="true">
        <Database :size="14" aria-hidden="true" />
        <span>
          Local store <span v-if="port" class="port">· :{{ port }}</span>
        </span>
      </div>
    </div>
    <SnapshotActions />
  </header>
</template>

<style scoped>
.source-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 2px;
  height: 36px;
  padding-right: 8px;
  background: var(--chrome);
  box-shadow: inset 0 -1px var(--border);
  user-select: none;
}

.tabs {
  display: flex;
  flex: 1;
  align-self: stretch;
}

.tab {
  display: flex;
  align-items: center;
  gap: 8px;
  padding: 0 18px 0 14px;
  border-right: 1px solid var(--border);
  background: var(--panel);
  box-shadow: inset 0 2px var(--accent);
  font-weight: 500;
}

.tab .lucide {
  color: var(--accent);
}

.port {
  color: var(--text-muted);
  font-weight: 400;
}
</style>
