<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { computed } from 'vue'
import KeyInspector from '../inspector/KeyInspector.vue'
import KeyPane from '../keys/KeyPane.vue'
import KeyView from '../keys/KeyView.vue'
import { bytesToText } from '../ui/bytes'
import EmptyState from '../ui/EmptyState.vue'
import { provideReadOnly } from '../ui/read-only'
import SidePane from '../ui/SidePane.vue'
import FirstRun from './FirstRun.vue'
import { useLocalStore } from './local-store'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const workspace = useWorkspace()
// Each tab has a view of its own, so this never changes.
provideReadOnly(workspace.isSnapshot)

/** Each key gets an editor and an inspector of its own, so that nothing typed for one reaches another. */
const openKeyId = computed(() => {
  const open = workspace.openKey
  return open ? `${open.source}/${open.db}/${bytesToText(open.key)}` : undefined
})
</script>

<template>
  <div class="source-view">
    <SidePane label="Keys" side="left" :initial="290" :min="240" :max="640"><KeyPane /></SidePane>
    <main>
      <KeyView v-if="workspace.openKey" :key="openKeyId" :key-ref="workspace.openKey" />
      <EmptyState v-else-if="workspace.isSnapshot" :icon="KeyRound" title="No key is open">
        Choose a key on the left to see its value as it was saved.
      </EmptyState>
      <FirstRun v-else-if="store.totalKeys === 0" />
      <EmptyState v-else :icon="KeyRound" title="No key is open">
        Choose a key on the left to see and edit its value. What your apps write shows up by itself.
      </EmptyState>
    </main>
    <SidePane v-if="workspace.openKey" label="Inspector" side="right" :initial="260" :min="210" :max="480">
      <KeyInspector :key="openKeyId" :key-ref="workspace.openKey" />
    </SidePane>
  </div>
</template>

<style scoped>
.source-view {
  display: flex;
  flex: 1;
  min-height: 0;
}

main {
  display: flex;
  flex: 1 0 500px;
  flex-direction: column;
  min-width: 0;
}
</style>
