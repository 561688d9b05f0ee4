<script setup lang="ts">
import { NSpin } from 'naive-ui'
import { t } from '../../language'
import { link } from '../api/client'
import CheckpointDialogs from '../checkpoints/CheckpointDialogs.vue'
import ClockControls from '../clock/ClockControls.vue'
import ConnectionDialogs from '../connections/ConnectionDialogs.vue'
import ServerPage from '../connections/ServerPage.vue'
import { hasDrafts } from '../ui/drafts'
import DamagedStore from './DamagedStore.vue'
import FileDrop from './FileDrop.vue'
import { useLocalStore } from './local-store'
import { useShortcuts } from './shortcuts'
import SnapshotPage from './SnapshotPage.vue'
import SourceBar from './SourceBar.vue'
import SourceView from './SourceView.vue'
import StatusBar from './StatusBar.vue'
import StoppedStore from './StoppedStore.vue'
import StoreNotices from './StoreNotices.vue'
import { useTabs } from './tabs'

const store = useLocalStore()
const tabs = useTabs()

useShortcuts()
window.addEventListener('beforeunload', (event) => {
  if (hasDrafts()) event.preventDefault()
})
</script>

<template>
  <div class="app-window">
    <SourceBar />
    <StoppedStore v-if="link.state === 'stopped'" :link="link" />
    <template v-else>
      <StoreNotices />
      <template v-if="!tabs.isOnServer"><ClockControls /><CheckpointDialogs /></template>
      <ConnectionDialogs />
      <ServerPage v-if="tabs.current?.kind === 'server'" :key="tabs.current.source" :tab="tabs.current" />
      <SnapshotPage v-else-if="tabs.current" :key="tabs.current.source" :tab="tabs.current" />
      <DamagedStore
        v-else-if="store.status?.save.state === 'damaged'"
        :directory="store.status.save.directory"
        :cause="store.status.save.message"
      />
      <SourceView v-else-if="store.status" />
      <NSpin v-else class="starting" size="small" :description="t('Connecting to the store…')" />
    </template>
    <StatusBar />
    <FileDrop />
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
