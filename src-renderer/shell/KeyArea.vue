<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import AwaitedKeys from '../editors/waiters/AwaitedKeys.vue'
import KeyInspector from '../inspector/KeyInspector.vue'
import KeyView from '../keys/KeyView.vue'
import { identityOfKey } from '../keys/key-name'
import { useOpenKey } from '../keys/open-key'
import { useSampleAction } from '../samples/sample-loading'
import SampleGuide from '../samples/SampleGuide.vue'
import { useSamples } from '../samples/samples'
import { provideDraftOwner } from '../ui/drafts'
import EmptyState from '../ui/EmptyState.vue'
import SidePane from '../ui/SidePane.vue'
import FirstRun from './FirstRun.vue'
import KeyTabs from './KeyTabs.vue'
import { useLayout } from './layout'
import { useLocalStore } from './local-store'
import StrandedDrafts from './StrandedDrafts.vue'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const layout = useLayout()
const open = useOpenKey()
const samples = useSamples()
const workspace = useWorkspace()

/** Each key gets an editor and an inspector of its own, so that nothing typed for one reaches another. */
const openKeyId = computed(() => (workspace.openKey ? identityOfKey(workspace.openKey) : undefined))
useSampleAction()
provideDraftOwner(() => openKeyId.value)
</script>

<template>
  <div class="key-area">
    <KeyTabs />
    <div class="panes">
      <div class="key">
        <template v-if="workspace.openKey && openKeyId"
          ><KeyView :key="openKeyId" :key-ref="workspace.openKey" /><StrandedDrafts
            v-if="open.description === null"
            :owner="openKeyId"
        /></template>
        <EmptyState v-else-if="workspace.kind === 'snapshot'" :icon="KeyRound" :title="t('No key is open')">
          {{ t('Choose a key on the left to see its value as it was saved.') }}
        </EmptyState>
        <EmptyState v-else-if="workspace.kind === 'server'" :icon="KeyRound" :title="t('No key is open')">
          {{ t('Choose a key on the left to see its value on the server.') }}
        </EmptyState>
        <FirstRun v-else-if="store.totalKeys === 0" />
        <SampleGuide v-else-if="samples.isShown" />
        <EmptyState v-else :icon="KeyRound" :title="t('No key is open')">
          {{
            t('Choose a key on the left to see and edit its value. What your apps write shows up by itself.')
          }}
        </EmptyState>
        <AwaitedKeys v-if="!workspace.openKey && workspace.kind === 'local'" />
      </div>
      <SidePane
        v-if="workspace.openKey && layout.isInspectorOpen"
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
  </div>
</template>

<style scoped>
.key-area {
  flex-direction: column;
}

.key-area,
.panes {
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
