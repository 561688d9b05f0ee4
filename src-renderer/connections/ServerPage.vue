<script setup lang="ts">
import { NButton, NSpin } from 'naive-ui'
import { t } from '../../language'
import type { ServerTab } from '../../src-main/api/connections'
import SourceView from '../shell/SourceView.vue'
import { useTabs } from '../shell/tabs'
import LinkNotices from './LinkNotices.vue'
import ServerBanner from './ServerBanner.vue'
import ServerContext from './ServerContext.vue'
import ServerFailure from './ServerFailure.vue'

/** What a server's tab shows: that it is connecting, what stands in the way, or its keys. */
defineProps<{ tab: ServerTab }>()

const tabs = useTabs()
</script>

<template>
  <section v-if="tab.state === 'connecting'" class="connecting" role="status">
    <NSpin size="small" aria-hidden="true" />
    <h1>{{ t('Connecting to {name}…', { name: tab.name }) }}</h1>
    <NButton @click="tabs.close(tab.source)">{{ t('Cancel') }}</NButton>
  </section>
  <ServerFailure v-else-if="tab.state === 'failed'" :tab="tab" :failure="tab.failure" />
  <div v-else class="server-page">
    <ServerBanner :tab="tab" />
    <LinkNotices :tab="tab" />
    <ServerContext applies
      ><SourceView
        :key="String(tab.isReadOnly)"
        :class="{ stale: tab.link.state !== 'open' }"
        :read-only="tab.isReadOnly"
    /></ServerContext>
  </div>
</template>

<style scoped>
.server-page {
  display: contents;
}

.connecting {
  display: grid;
  justify-items: center;
  gap: 12px;
  margin: auto;
}

h1 {
  font-size: 14px;
  font-weight: 600;
}

/* Drained of colour rather than faded, so that it stays as easy to read. */
.server-page > :deep(.stale) {
  filter: grayscale(1);
}
</style>
