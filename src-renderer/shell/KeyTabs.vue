<script setup lang="ts">
import { ArrowLeft, ArrowRight, PanelRight, Pin, X } from '@lucide/vue'
import { computed, nextTick, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import { identityOfKey, showName } from '../keys/key-name'
import { draftsOf } from '../ui/drafts'
import IconButton from '../ui/IconButton.vue'
import { stepThroughTabs } from '../ui/tab-keys'
import TabCloser from '../ui/TabCloser.vue'
import { useAction } from './actions'
import { useKeyTabs } from './key-tabs'
import { useLayout } from './layout'
import { useWorkspace } from './workspace'

const workspace = useWorkspace()
const keyTabs = useKeyTabs()
const layout = useLayout()
const list = useTemplateRef('list')

const tabs = computed(() => keyTabs.of(workspace.database.source))
const frontId = computed(() => workspace.openKey && identityOfKey(workspace.openKey))
const spansDatabases = computed(() => tabs.value.some(({ ref }) => ref.db !== workspace.database.db))

function step(by: number): void {
  const at = tabs.value.findIndex(({ id }) => id === frontId.value)
  workspace.reveal(tabs.value.at((at + by) % tabs.value.length)!.ref)
}

function toggleInspector(): void {
  layout.isInspectorOpen = !layout.isInspectorOpen
}

watch(frontId, async () => {
  await nextTick()
  list.value?.querySelector('[aria-selected="true"]')?.scrollIntoView({ inline: 'nearest', block: 'nearest' })
})

const hasSeveral = (): boolean => tabs.value.length > 1
const hasFront = (): boolean => frontId.value !== null
useAction({
  id: 'next-key',
  title: t('Next open key'),
  icon: ArrowRight,
  shortcut: 'Alt+PageDown',
  when: hasSeveral,
  run: () => step(1),
})
useAction({
  id: 'previous-key',
  title: t('Previous open key'),
  icon: ArrowLeft,
  shortcut: 'Alt+PageUp',
  when: hasSeveral,
  run: () => step(-1),
})
useAction({
  id: 'keep-key',
  title: t('Keep this key open'),
  icon: Pin,
  when: hasFront,
  run: () => keyTabs.kept.add(frontId.value!),
})
useAction({
  id: 'close-key',
  title: t('Close key'),
  icon: X,
  when: hasFront,
  run: () => workspace.closeKey(),
})
useAction({
  id: 'toggle-inspector',
  title: t('Show or hide the inspector'),
  icon: PanelRight,
  when: hasFront,
  run: toggleInspector,
})
</script>

<template>
  <div v-if="tabs.length > 0" class="key-tabs">
    <div ref="list" class="tabs" role="tablist" :aria-label="t('Open keys')" @keydown="stepThroughTabs">
      <div
        v-for="({ id, ref }, index) in tabs"
        :key="id"
        class="tab"
        :class="{ passing: !keyTabs.isKept(id) }"
        role="tab"
        :aria-selected="id === frontId"
        :tabindex="id === frontId || (!frontId && index === 0) ? 0 : -1"
        :title="showName(ref.key)"
        @click="id === frontId || workspace.reveal(ref)"
        @dblclick="keyTabs.kept.add(id)"
        @keydown.enter="workspace.reveal(ref)"
        @keydown.delete="workspace.closeKey(ref)"
        @click.middle="workspace.closeKey(ref)"
      >
        <span v-if="spansDatabases" class="db">db{{ ref.db }}</span>
        <span class="name data truncate">{{ showName(ref.key) }}</span>
        <span v-if="draftsOf(id).length > 0" class="unsaved" role="img" :aria-label="t('Unsaved')" />
        <TabCloser :title="t('Close key')" @close="workspace.closeKey(ref)" />
      </div>
    </div>
    <template v-if="frontId">
      <IconButton
        v-if="!keyTabs.isKept(frontId)"
        :icon="Pin"
        :label="t('Keep this key open')"
        small
        @click="keyTabs.kept.add(frontId)"
      />
      <IconButton
        class="inspector"
        :icon="PanelRight"
        :label="layout.isInspectorOpen ? t('Hide the inspector') : t('Show the inspector')"
        small
        @click="toggleInspector"
      />
    </template>
  </div>
</template>

<style scoped>
.key-tabs {
  display: flex;
  flex: none;
  align-items: center;
  gap: 4px;
  height: 30px;
  padding-right: 10px;
  background: var(--panel);
  box-shadow: inset 0 -1px var(--border);
  user-select: none;
}

.tabs {
  display: flex;
  align-self: stretch;
  overflow-x: auto;
  scrollbar-width: none;
}

.tab {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  max-width: 230px;
  padding: 0 6px 0 12px;
  border-right: 1px solid var(--border);
  color: var(--text-muted);
  cursor: pointer;
}

.tab:hover {
  color: var(--text);
}

.tab[aria-selected='true'] {
  background: var(--surface);
  color: var(--text);
}

.passing > .name {
  padding-right: 2px;
  font-style: italic;
}

.db {
  color: var(--text-muted);
  font-size: 11px;
}

.unsaved {
  flex: none;
  width: 7px;
  height: 7px;
  border-radius: 50%;
  background: var(--accent);
}

.inspector {
  margin-left: auto;
}
</style>
