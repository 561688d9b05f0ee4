<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import type { SnapshotContents } from '../../src-main/api/tabs'
import { formatCountOf, formatSize, formatTime } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'

const { contents } = defineProps<{ contents: SnapshotContents; keys: number }>()

const showsNotices = ref(true)
</script>

<template>
  <section class="facts muted" aria-label="About this snapshot">
    <strong><Lock :size="12" aria-hidden="true" />Read-only</strong>
    <span>{{ formatCountOf(keys, 'key') }}</span>
    <span title="Memory in use">{{ formatSize(contents.memoryBytes) }}</span>
    <span>{{ contents.format }}{{ contents.savedBy ? `, from ${contents.savedBy}` : '' }}</span>
    <span class="truncate">
      Times to live are as of {{ formatTime(contents.asOf) }},
      {{ contents.statesItsTime ? 'when it was saved' : 'since the file does not say when it was saved' }}
    </span>
    <NButton
      v-if="contents.notices.length > 0"
      text
      size="tiny"
      type="primary"
      :aria-expanded="showsNotices"
      @click="showsNotices = !showsNotices"
    >
      {{ showsNotices ? 'Hide' : 'Show' }} {{ formatCountOf(contents.notices.length, 'notice') }}
    </NButton>
  </section>
  <NoticeBar v-if="contents.failure">
    <strong>Keys may be missing or wrong.</strong> {{ contents.failure }}
  </NoticeBar>
  <div v-if="showsNotices" class="notices">
    <NoticeBar v-for="notice in contents.notices" :key="notice">{{ notice }}</NoticeBar>
  </div>
</template>

<style scoped>
.facts {
  display: flex;
  flex: none;
  align-items: center;
  gap: 18px;
  height: 28px;
  padding: 0 14px;
  border-bottom: 1px solid var(--border);
  font-size: 12px;
  white-space: nowrap;
}

strong {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--text);
  font-weight: 500;
}

.n-button {
  margin-left: auto;
}

.notices {
  flex: none;
  max-height: 25vh;
  overflow-y: auto;
}
</style>
