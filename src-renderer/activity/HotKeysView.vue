<script setup lang="ts">
import { Flame, TriangleAlert } from '@lucide/vue'
import { NButton, NSpin } from 'naive-ui'
import { computed, onScopeDispose, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { HotKeys } from '../../src-main/api/activity'
import { call } from '../api/client'
import EmptyState from '../ui/EmptyState.vue'
import HotKeyList from './HotKeyList.vue'
import { useIsShown, usePollingWhileShown } from './while-shown'

const { source } = defineProps<{ source: string }>()

/** On a server it takes MONITOR, so each time is the user's choice. */
const isLocal = source === 'local'
const isWanted = ref(isLocal)
const isShown = useIsShown()
const counts = shallowRef<HotKeys>()
const isPartial = computed(() => !!counts.value && (counts.value.skipped > 0 || counts.value.hasGap))
const problem = ref<string>()

async function listen(listens: boolean): Promise<void> {
  counts.value = problem.value = undefined
  if (!listens) isWanted.value = isLocal
  const result = await call('hotKeys.listen', { source, listens })
  if (!result.ok && listens) problem.value = result.error.message
}

watch(() => isShown() && isWanted.value, listen, { immediate: true })
onScopeDispose(() => void listen(false))
usePollingWhileShown(async () => {
  if (!isWanted.value) return
  const result = await call('hotKeys.read', { source })
  if (result.ok && result.value.milliseconds > 0) counts.value = result.value
})
</script>

<template>
  <EmptyState v-if="problem" problem :icon="TriangleAlert" :title="t('The keys cannot be counted')">
    {{ problem }}
    <template #actions>
      <NButton size="small" @click="listen(true)">{{ t('Try again') }}</NButton>
    </template>
  </EmptyState>
  <EmptyState v-else-if="!isWanted" :icon="Flame" :title="t('Counting keys takes MONITOR')">
    {{
      t(
        'The server then sends every command, values included, to this machine. That can halve the throughput of a busy server, and what it has yet to send takes its memory. It stops when you leave this view.',
      )
    }}
    <template #actions>
      <NButton size="small" type="primary" @click="isWanted = true">{{ t('Start counting') }}</NButton>
    </template>
  </EmptyState>
  <NSpin v-else-if="!counts" class="waiting" size="small" :description="t('Counting…')" />
  <template v-else>
    <div class="lists">
      <HotKeyList
        :title="t('Most read')"
        :count-title="t('Reads')"
        :none="t('No key was read')"
        :list="counts.read"
        :is-partial="isPartial"
      />
      <HotKeyList
        :title="t('Most written')"
        :count-title="t('Writes')"
        :none="t('No key was written')"
        :list="counts.write"
        :is-partial="isPartial"
      />
    </div>
    <footer class="muted">
      <span class="spacer truncate">{{
        tn(
          Math.round(counts.milliseconds / 1000),
          'Over the last second. Keys are counted only while this view is shown.',
          'Over the last {count} seconds. Keys are counted only while this view is shown.',
        )
      }}</span>
      <strong v-if="counts.skipped > 0">{{
        tn(
          counts.skipped,
          '{count} command of a flood was skipped.',
          '{count} commands of a flood were skipped.',
        )
      }}</strong>
      <strong v-if="counts.hasGap">{{
        t('The connection broke in this time, so commands were missed.')
      }}</strong>
      <NButton v-if="!isLocal" size="tiny" @click="isWanted = false">{{ t('Stop MONITOR') }}</NButton>
    </footer>
  </template>
</template>

<style scoped>
.lists {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
  min-height: 0;
}

.waiting {
  margin: auto;
}

strong {
  color: var(--warning);
  font-weight: 400;
  white-space: nowrap;
}

footer {
  display: flex;
  flex: none;
  align-items: center;
  gap: 12px;
  height: 30px;
  padding: 0 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}
</style>
