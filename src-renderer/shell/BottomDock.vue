<script setup lang="ts">
import { ChevronDown, ChevronUp } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import IconButton from '../ui/IconButton.vue'
import SidePane from '../ui/SidePane.vue'
import { stepThroughTabs } from '../ui/tab-keys'
import { useAction } from './actions'
import { useLayout } from './layout'
import type { Place } from './place'

const { panels } = defineProps<{ panels: Place[] }>()

const layout = useLayout()
const front = computed(() => panels.find(({ id }) => id === layout.panel) ?? panels[0])
const shown = computed(() => (layout.isDockOpen ? front.value : undefined))

function toggle(): void {
  layout.isDockOpen = !layout.isDockOpen
}

useAction({
  id: 'toggle-dock',
  title: t('Show or hide the dock'),
  icon: ChevronUp,
  shortcut: 'Mod+J',
  run: toggle,
})
for (const { id, title, icon } of panels)
  useAction({
    id: `panel-${id}`,
    title: t('Go to {page}', { page: title }),
    icon,
    run: () => layout.showPanel(id),
  })
</script>

<template>
  <SidePane
    name="dock"
    :label="t('Dock')"
    side="bottom"
    :class="{ closed: !shown }"
    :initial="270"
    :min="150"
    :max="900"
  >
    <div class="bar">
      <div class="tabs" role="tablist" :aria-label="t('Dock')" @keydown="stepThroughTabs">
        <button
          v-for="panel in panels"
          :key="panel.id"
          type="button"
          role="tab"
          :aria-selected="panel === shown"
          :tabindex="panel === front ? 0 : -1"
          @click="layout.showPanel(panel.id)"
        >
          <component :is="panel.icon" :size="13" aria-hidden="true" />
          {{ panel.title }}
        </button>
      </div>
      <IconButton
        :icon="shown ? ChevronDown : ChevronUp"
        :label="shown ? t('Hide the dock') : t('Show the dock')"
        small
        @click="toggle"
      />
    </div>
    <div v-show="shown" class="panel" role="tabpanel" :aria-label="front?.title">
      <KeepAlive><component :is="shown.component" v-if="shown" :key="shown.id" /></KeepAlive>
    </div>
  </SidePane>
</template>

<style scoped>
.closed {
  flex: none;
  height: auto !important;
  min-height: 0 !important;
}

.closed > :deep(.edge) {
  display: none;
}

.bar {
  display: flex;
  flex: none;
  align-items: center;
  height: 29px;
  padding: 0 8px 0 4px;
  border-top: 1px solid var(--border);
  background: var(--panel);
}

.tabs {
  display: flex;
  flex: 1;
  align-self: stretch;
}

.tabs > button {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 0 10px;
  border: 0;
  background: none;
  color: var(--text-muted);
  font: inherit;
  font-size: 12px;
  cursor: pointer;
}

.tabs > button:hover {
  color: var(--text);
}

.tabs > [aria-selected='true'] {
  box-shadow: inset 0 -2px var(--accent);
  color: var(--text);
}

.panel {
  --bar-height: 36px;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  border-top: 1px solid var(--border);
}
</style>
