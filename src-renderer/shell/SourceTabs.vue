<script setup lang="ts">
import { Database, FileBox, FileWarning, LockOpen, ServerOff } from '@lucide/vue'
import { computed, nextTick, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { Tab } from '../../src-main/api/tabs'
import { colours } from '../connections/colours'
import ServerIcon from '../connections/ServerIcon.vue'
import { stepThroughTabs } from '../ui/tab-keys'
import TabCloser from '../ui/TabCloser.vue'
import { useAction } from './actions'
import { useLocalStore } from './local-store'
import NewTabButton from './NewTabButton.vue'
import { useTabs } from './tabs'

const store = useLocalStore()
const tabs = useTabs()
const list = useTemplateRef('list')
const port = computed(() => (store.status?.port.state === 'listening' ? store.status.port.port : null))

function attributesOf(source: string): object {
  const isSelected = source === tabs.selected
  return {
    'aria-selected': isSelected,
    tabindex: isSelected ? 0 : -1,
    onClick: () => (tabs.selected = source),
  }
}

function hasFailure(tab: Tab): boolean {
  if (tab.state !== 'open') return tab.state === 'failed'
  return tab.kind === 'server' ? tab.link.state !== 'open' : tab.contents.failure !== null
}

watch(
  () => tabs.selected,
  async () => {
    const hadFocus = list.value?.contains(document.activeElement)
    await nextTick()
    const tab = list.value?.querySelector<HTMLElement>('[aria-selected="true"]')
    tab?.scrollIntoView({ inline: 'nearest', block: 'nearest' })
    if (hadFocus) tab?.focus()
  },
)
useAction({
  id: 'open',
  title: t('Open a snapshot in a tab'),
  icon: FileBox,
  shortcut: 'Mod+O',
  run: tabs.chooseAndOpen,
})
</script>

<template>
  <div ref="list" class="tabs" role="tablist" :aria-label="t('Sources')" @keydown="stepThroughTabs">
    <div class="tab local" role="tab" v-bind="attributesOf('local')">
      <Database :size="14" aria-hidden="true" />
      <span>
        {{ t('Local store') }} <span v-if="port" class="detail">· :{{ port }}</span>
      </span>
    </div>
    <div
      v-for="tab in tabs.all"
      :key="tab.source"
      class="tab"
      role="tab"
      :aria-label="tab.name"
      :title="tab.name"
      :style="tab.kind === 'server' && { '--accent': colours[tab.connection.colour].css }"
      v-bind="attributesOf(tab.source)"
      @keydown.delete="tabs.close(tab.source)"
      @click.middle="tabs.close(tab.source)"
    >
      <component
        :is="tab.kind === 'server' ? ServerOff : FileWarning"
        v-if="hasFailure(tab)"
        class="failed"
        :size="14"
        aria-hidden="true"
      />
      <ServerIcon v-else-if="tab.kind === 'server'" :colour="tab.connection.colour" />
      <FileBox v-else :size="14" aria-hidden="true" />
      <span class="truncate">{{ tab.name }}</span>
      <span v-if="tab.state === 'reading'" class="detail">{{ Math.round(tab.fraction * 100) }}%</span>
      <LockOpen
        v-if="tab.kind === 'server' && tab.state === 'open' && !tab.isReadOnly"
        :size="12"
        aria-hidden="true"
      />
      <TabCloser :title="t('Close {name}', { name: tab.name })" @close="tabs.close(tab.source)" />
    </div>
  </div>
  <NewTabButton />
</template>

<style scoped>
.tabs {
  display: flex;
  align-self: stretch;
  overflow-x: auto;
  scrollbar-width: none;
}

.tab {
  display: flex;
  align-items: center;
  gap: 8px;
  min-width: 110px;
  max-width: 260px;
  padding: 0 8px 0 14px;
  border-right: 1px solid var(--border);
  color: var(--text-muted);
  font-weight: 500;
  outline-offset: -2px;
  white-space: nowrap;
  cursor: pointer;
}

.tab.local {
  flex: none;
  padding-right: 18px;
}

.tab:hover {
  color: inherit;
}

.tab[aria-selected='true'] {
  flex: none;
  background: var(--panel);
  box-shadow: inset 0 2px var(--accent);
  color: inherit;
}

.tab > .lucide {
  flex: none;
}

.tab[aria-selected='true'] > .lucide {
  color: var(--accent);
}

.tab > .lucide.failed {
  color: var(--warning);
}

.detail {
  color: var(--text-muted);
  font-weight: 400;
  font-variant-numeric: tabular-nums;
}
</style>
