<script setup lang="ts">
import { PowerOff } from '@lucide/vue'
import { NSpin } from 'naive-ui'
import { link } from '../api/client'
import EmptyState from '../ui/EmptyState.vue'
import { useLocalStore } from './local-store'
import SourceBar from './SourceBar.vue'
import SourceView from './SourceView.vue'
import StatusBar from './StatusBar.vue'
import StoreNotices from './StoreNotices.vue'

const store = useLocalStore()
</script>

<template>
  <div class="app-window">
    <SourceBar />
    <EmptyState v-if="link.state === 'stopped'" problem :icon="PowerOff" title="The store has stopped">
      {{ link.message }}
    </EmptyState>
    <template v-else>
      <StoreNotices />
      <SourceView v-if="store.status" />
      <NSpin v-else class="starting" size="small" description="Connecting to the store…" />
    </template>
    <StatusBar />
  </div>
</template>

<style scoped>
.app-window {
  display: flex;
  flex-direction: column;
  height: 100vh;
}

.starting {
  flex: 1;
}
</style>
