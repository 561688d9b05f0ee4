<script setup lang="ts">
import { FileWarning } from '@lucide/vue'
import { NButton, NProgress } from 'naive-ui'
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { SnapshotTab } from '../../src-main/api/tabs'
import EmptyState from '../ui/EmptyState.vue'
import SnapshotBanner from './SnapshotBanner.vue'
import SourceView from './SourceView.vue'
import { useTabs } from './tabs'

/** What a snapshot's tab shows: its progress, what went wrong, or its keys. */
const { tab } = defineProps<{ tab: SnapshotTab }>()

const tabs = useTabs()
const keys = computed(() =>
  tab.state === 'open' ? tab.contents.keyCounts.reduce((sum, count) => sum + count) : 0,
)
const failure = computed(() => {
  if (tab.state === 'failed') return tab.message
  return tab.state === 'open' && !tabs.accepted.has(tab.source) ? tab.contents.failure : null
})
</script>

<template>
  <section v-if="tab.state === 'reading'" class="reading">
    <h1 class="truncate">{{ t('Opening {name}', { name: tab.name }) }}</h1>
    <NProgress
      :percentage="Math.round(tab.fraction * 100)"
      :show-indicator="false"
      :height="6"
      :aria-label="t('Opening {name}', { name: tab.name })"
    />
    <p class="muted">{{ tn(tab.keys, '{count} key so far', '{count} keys so far') }}</p>
    <NButton @click="tabs.close(tab.source)">{{ t('Cancel') }}</NButton>
  </section>
  <EmptyState
    v-else-if="failure"
    problem
    :icon="FileWarning"
    :title="keys > 0 ? t('This file may not have been read whole') : t('This file could not be opened')"
  >
    {{ failure }}
    <template #actions>
      <NButton v-if="keys > 0" type="primary" @click="tabs.accepted.add(tab.source)">
        {{ tn(keys, 'Browse the {count} key that was read', 'Browse the {count} keys that were read') }}
      </NButton>
      <NButton @click="tabs.close(tab.source)">{{ t('Close the tab') }}</NButton>
    </template>
  </EmptyState>
  <template v-else-if="tab.state === 'open'">
    <SnapshotBanner :contents="tab.contents" :keys="keys" />
    <SourceView read-only />
  </template>
</template>

<style scoped>
.reading {
  display: grid;
  justify-items: center;
  gap: 12px;
  width: 380px;
  margin: auto;
  font-variant-numeric: tabular-nums;
}

h1 {
  max-width: 380px;
  font-size: 14px;
  font-weight: 600;
}
</style>
