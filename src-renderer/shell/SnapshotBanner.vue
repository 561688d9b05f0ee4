<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { t, tn } from '../../language'
import type { SnapshotContents } from '../../src-main/api/tabs'
import { formatSize, formatTime } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'

const { contents } = defineProps<{ contents: SnapshotContents; keys: number }>()

const time = formatTime(contents.asOf) ?? ''
const showsNotices = ref(true)
</script>

<template>
  <section class="facts muted" :aria-label="t('About this snapshot')">
    <strong><Lock :size="12" aria-hidden="true" />{{ t('Read-only') }}</strong>
    <span>{{ tn(keys, '{count} key', '{count} keys') }}</span>
    <span :title="t('Memory in use')">{{ formatSize(contents.memoryBytes) }}</span>
    <span>{{
      contents.savedBy
        ? t('{format}, from {server}', { format: contents.format, server: contents.savedBy })
        : contents.format
    }}</span>
    <span class="truncate">
      {{
        contents.statesItsTime
          ? t('Times to live are as of {time}, when it was saved', { time })
          : t('Times to live are as of {time}, since the file does not say when it was saved', { time })
      }}
    </span>
    <NButton
      v-if="contents.notices.length > 0"
      text
      size="tiny"
      type="primary"
      :aria-expanded="showsNotices"
      @click="showsNotices = !showsNotices"
    >
      {{
        showsNotices
          ? tn(contents.notices.length, 'Hide {count} notice', 'Hide {count} notices')
          : tn(contents.notices.length, 'Show {count} notice', 'Show {count} notices')
      }}
    </NButton>
  </section>
  <NoticeBar v-if="contents.failure">
    <strong>{{ t('Keys may be missing or wrong.') }}</strong> {{ contents.failure }}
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
