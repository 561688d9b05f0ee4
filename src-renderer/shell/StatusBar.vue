<script setup lang="ts">
import { Copy, Pause, Play } from '@lucide/vue'
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { SaveState } from '../../src-main/api/store'
import { link } from '../api/client'
import ClockButton from '../clock/ClockButton.vue'
import { useCopy } from '../ui/clipboard'
import { formatCount, formatSize } from '../ui/format'
import { useAction } from './actions'
import { useLocalStore } from './local-store'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const workspace = useWorkspace()
const copy = useCopy()

const linkLabels = {
  connecting: t('Connecting…'),
  open: t('Connecting…'),
  lost: t('Reconnecting…'),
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

const keysLabel = computed(() => {
  const databases = store.status?.keyCounts.filter((count) => count > 0).length ?? 0
  return databases > 1
    ? t('{keys} keys in {databases} databases', { keys: formatCount(store.totalKeys), databases })
    : tn(store.totalKeys, '{count} key', '{count} keys')
})

function describeSave(save: SaveState): string {
  return save.state === 'memory-only'
    ? t('The keys are gone when Keyglass quits, unless you export them.')
    : t('Every write is logged in {directory}', { directory: save.directory })
}

async function copyUrl(): Promise<void> {
  if (store.url) await copy(store.url, 'the connection URL')
}

function togglePause(): void {
  workspace.paused = !workspace.paused
}

useAction({
  id: 'copy-url',
  title: t('Copy the connection URL'),
  icon: Copy,
  when: () => store.url !== null,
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
  <footer class="status-bar" :aria-label="t('Store status')">
    <span v-if="!status" class="item"><i class="dot" />{{ linkLabels[link.state] }}</span>
    <template v-else>
      <button
        v-if="store.url"
        type="button"
        class="item"
        :title="t('Copy the connection URL')"
        @click="copyUrl"
      >
        <i class="dot listening" />
        <span class="url data">{{ store.url }}</span>
        <Copy :size="12" role="img" :aria-label="t('Copy')" :aria-hidden="false" />
      </button>
      <span v-else class="item warning"><i class="dot" />{{ t('Not listening') }}</span>
      <span class="item">{{ tn(status.clients, '{count} client', '{count} clients') }}</span>
      <span class="item">{{
        t('{rate} ops/s', { rate: formatCount(Math.round(status.commandsPerSecond)) })
      }}</span>
      <span class="item">{{ keysLabel }}</span>
      <span class="item" :title="t('Memory in use')">{{ formatSize(status.memoryBytes) }}</span>
      <span class="spacer" />
      <ClockButton class="item" />
      <span class="item" :class="{ warning: 'message' in status.save }" :title="describeSave(status.save)">
        {{ saveLabels[status.save.state] }}
      </span>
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

button.item:hover {
  background: var(--hover);
  color: var(--text);
}

.url {
  color: var(--text);
  font-size: 11.5px;
}

.dot {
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
