<script setup lang="ts">
import { Copy, Pencil, Trash2, TriangleAlert, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import KeyEditor from '../editors/KeyEditor.vue'
import KeyWaiters from '../editors/waiters/KeyWaiters.vue'
import HistoryButton from '../history/HistoryButton.vue'
import KeyFate from '../history/KeyFate.vue'
import SampleLine from '../samples/SampleLine.vue'
import { useWorkspace } from '../shell/workspace'
import EmptyState from '../ui/EmptyState.vue'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import TypeBadge from '../ui/TypeBadge.vue'
import { useKeyActions } from './key-actions'
import { useKeyMenus } from './key-menus'
import { showName } from './key-name'
import MenuButton from './MenuButton.vue'
import { useOpenKey } from './open-key'

const props = defineProps<{ keyRef: KeyRef }>()

const workspace = useWorkspace()
const open = useOpenKey()
const actions = useKeyActions()
const readOnly = useReadOnly()
const menus = useKeyMenus()

const name = computed(() => showName(props.keyRef.key))
</script>

<template>
  <div class="toolbar" role="group" :aria-label="t('Open key')">
    <TypeBadge v-if="open.description" :type="open.description.type" />
    <h1
      class="data truncate"
      :class="{ muted: !keyRef.key.length || open.description === null }"
      :title="name"
    >
      {{ name }}
    </h1>
    <IconButton :icon="Copy" :label="t('Copy key name')" small @click="actions.copyName(keyRef.key)" />
    <span class="spacer" />
    <HistoryButton v-if="keyRef.source === 'local'" />
    <IconButton
      v-if="!readOnly"
      :icon="Pencil"
      :label="t('Rename key')"
      :disabled="!open.description"
      @click="actions.rename(keyRef)"
    />
    <IconButton
      v-if="!readOnly"
      :icon="Trash2"
      :label="t('Delete key')"
      danger
      :disabled="!open.description"
      @click="actions.remove(keyRef)"
    />
    <MenuButton :label="t('More actions')" :menu="menus.forOpenKey(keyRef)" :disabled="!open.description" />
    <IconButton :icon="X" :label="t('Close key')" @click="workspace.closeKey()" />
  </div>
  <SampleLine v-if="open.description" :key-ref="keyRef" :type="open.description.type" />
  <KeyEditor
    v-if="open.description"
    :key="open.description.type"
    :key-ref="keyRef"
    :type="open.description.type"
    :revision="open.revision"
  />
  <KeyFate v-else-if="open.description === null" :key-ref="keyRef" />
  <EmptyState v-else-if="open.failure" :icon="TriangleAlert" :title="t('The key could not be read')" problem>
    {{ open.failure.message }}
    <template #actions
      ><NButton size="small" @click="open.refresh">{{ t('Try again') }}</NButton></template
    >
  </EmptyState>
  <KeyWaiters v-if="workspace.kind === 'local'" :key-ref="keyRef" />
</template>

<style scoped>
.toolbar {
  gap: 2px;
  padding-left: 12px;
}

.type-badge {
  margin-right: 6px;
}

h1.data {
  margin-right: 4px;
  font-size: 13px;
  font-weight: 600;
}
</style>
