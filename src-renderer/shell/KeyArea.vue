<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import KeyInspector from '../inspector/KeyInspector.vue'
import KeyView from '../keys/KeyView.vue'
import { bytesToText } from '../ui/bytes'
import EmptyState from '../ui/EmptyState.vue'
import SidePane from '../ui/SidePane.vue'
import FirstRun from './FirstRun.vue'
import { useLocalStore } from './local-store'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const workspace = useWorkspace()

/** Each key gets an editor and an inspector of its own, so that nothing typed for one reaches another. */
const openKeyId = computed(() => {
  const open = workspace.openKey
  return open ? `${open.source}/${open.db}/${bytesToText(open.key)}` : undefined
})
</script>

<template>
  <div class="key-area">
    <div class="key">
      <KeyView v-if="workspace.openKey" :key="openKeyId" :key-ref="workspace.openKey" />
      <EmptyState v-else-if="workspace.isSnapshot" :icon="KeyRound" :title="t('No key is open')">
        {{ t('Choose a key on the left to see its value as it was saved.') }}
      </EmptyState>
      <FirstRun v-else-if="store.totalKeys === 0" />
      <EmptyState v-else :icon="KeyRound" :title="t('No key is open')">
        {{
          t('Choose a key on the left to see and edit its value. What your apps write shows up by itself.')
        }}
      </EmptyState>
    </div>
    <SidePane
      v-if="workspace.openKey"
      name="inspector"
      :label="t('Inspector')"
      side="right"
      :initial="260"
      :min="210"
      :max="480"
    >
      <KeyInspector :key="openKeyId" :key-ref="workspace.openKey" />
    </SidePane>
  </div>
</template>

<style scoped>
.key-area {
  display: flex;
  flex: 1;
  min-height: 0;
}

.key {
  display: flex;
  flex: 1 0 490px;
  flex-direction: column;
  min-width: 0;
}
</style>
