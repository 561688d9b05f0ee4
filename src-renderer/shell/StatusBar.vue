<script setup lang="ts">
import { Copy, Pause, Play } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import type { SaveState } from '../../src-main/api/store'
import { link } from '../api/client'
import ClockButton from '../clock/ClockButton.vue'
import { useServerFigures } from '../connections/server-figures'
import { useCopy } from '../ui/clipboard'
import UndoNote from '../undo/UndoNote.vue'
import { useAction } from './actions'
import { useLocalStore } from './local-store'
import SourceFigures from './SourceFigures.vue'
import { useTabs } from './tabs'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const tabs = useTabs()
const server = useServerFigures()
const workspace = useWorkspace()
const copy = useCopy()

const linkLabels = {
  connecting: t('Connecting…'),
  open: t('Connecting…'),
  lost: t('Reconnecting…'),
  restarting: t('Restarting…'),
  stopped: t('Stopped'),
}
const saveLabels: Record<SaveState['state'], string> = {
  'memory-only': t('In memory only'),
  saved: t('Saved'),
  saving: t('Saving…'),
  failed: t('Writes refused'),
  damaged: t('Damaged'),
}

/** Figures from before the link dropped would pass for current ones. */
const status = computed(() => (link.value.state === 'open' ? store.status : null))

const url = computed(() => (tabs.isOnServer ? (tabs.server?.connection.url ?? null) : store.url))
const figures = computed(() => (tabs.isOnServer ? server.figures : status.value))
const isReconnecting = computed(() => tabs.server?.link.state === 'reconnecting')

function describeSave(save: SaveState): string {
  return save.state === 'memory-only'
    ? t('The keys are gone when Keyglass quits, unless you export them.')
    : t('Every write is logged in {directory}', { directory: save.directory })
}

async function copyUrl(): Promise<void> {
  if (url.value) await copy(url.value)
}

function togglePause(): void {
  workspace.paused = !workspace.paused
}

useAction({
  id: 'copy-url',
  title: t('Copy the connection URL'),
  icon: Copy,
  when: () => url.value !== null,
  run: copyUrl,
})
useAction({
  id: 'toggle-live-updates',
  title: t('Pause or resume live updates'),
  icon: Pause,
  run: togglePause,
})
</script>

<template>
  <footer class="status-bar" :aria-label="tabs.isOnServer ? t('Server status') : t('Store status')">
    <span v-if="!status" class="item"><i class="dot" />{{ linkLabels[link.state] }}</span>
    <template v-else>
      <button v-if="url" type="button" class="item" :title="t('Copy the connection URL')" @click="copyUrl">
        <i class="dot" :class="isReconnecting ? 'warning' : 'listening'" />
        <span class="url data truncate">{{ url }}</span>
        <Copy :size="12" role="img" :aria-label="t('Copy')" :aria-hidden="false" />
      </button>
      <span v-else-if="tabs.isOnServer" class="item"><i class="dot" />{{ t('Not connected') }}</span>
      <span v-else class="item warning"><i class="dot" />{{ t('Not listening') }}</span>
      <span v-if="isReconnecting" class="item warning">{{ t('Reconnecting…') }}</span>
      <SourceFigures v-else-if="figures" :figures="figures" />
      <UndoNote />
      <template v-if="!tabs.isOnServer">
        <ClockButton class="item" />
        <span class="item" :class="{ warning: 'message' in status.save }" :title="describeSave(status.save)">
          {{ saveLabels[status.save.state] }}
        </span>
      </template>
      <button
        type="button"
        class="item"
        :class="{ paused: workspace.paused }"
        :aria-label="workspace.paused ? t('Resume live updates') : t('Pause live updates')"
        :title="workspace.paused ? t('Resume live updates') : t('Pause live updates')"
        @click="togglePause"
      >
        <component :is="workspace.paused ? Play : Pause" :size="11" fill="currentColor" aria-hidden="true" />
        {{ workspace.paused ? t('Live updates paused') : t('Live') }}
      </button>
    </template>
  </footer>
</template>

<style scoped>
.status-bar {
  display: flex;
  flex: none;
  height: 26px;
  border-top: 1px solid var(--border);
  background: var(--chrome);
  color: var(--text-muted);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.item {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 0 12px;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
}

button.item {
  cursor: pointer;
}

/* In a narrow window the address gives way, since its tab shows the port too. */
.item:has(.url) {
  min-width: 64px;
}

button.item:hover {
  background: var(--hover);
  color: var(--text);
}

.url {
  max-width: 36vw;
  color: var(--text);
  font-size: 11.5px;
}

.dot {
  flex: none;
  width: 7px;
  height: 7px;
  border-radius: 50%;
  background: currentColor;
}

.listening {
  background: var(--accent);
}

.warning {
  color: var(--warning);
}

button.item.paused {
  background: var(--warning-soft);
  color: var(--warning);
}
</style>
