<script setup lang="ts">
import { RefreshCw } from '@lucide/vue'
import { computed, onScopeDispose, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { ServerUpdates } from '../../src-main/api/keys'
import { call } from '../api/client'
import { useAction } from '../shell/actions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import IconButton from '../ui/IconButton.vue'
import { useKeyTree } from './key-tree'
import { useOpenKey } from './open-key'

/** Polls a server while its keys are on screen, and says how they are kept current. */
const workspace = useWorkspace()
const pages = useLayout()
const tree = useKeyTree()
const open = useOpenKey()

const pollMilliseconds = 1000
const updates = shallowRef<ServerUpdates | null>(null)
let timer: ReturnType<typeof setTimeout> | undefined
let latest = 0

const label = computed(() => {
  const { by, scan } = updates.value ?? {}
  if (scan) {
    const percent = Math.min(99, Math.floor(scan.fraction * 100))
    return scan.isFirst
      ? t('Scanning, {percent}%: counts are partial', { percent })
      : t('Scanning again, {percent}%', { percent })
  }
  if (workspace.paused) return t('Updates paused')
  if (!by) return ''
  return by === 'polling' ? t('Updated by polling') : t('Updated by notifications')
})
const explanation = computed(() =>
  updates.value?.by === 'notifications'
    ? t('The server has keyspace notifications on, so changes show as they happen.')
    : t(
        'The open key and the rows on screen are checked every second. The keys are scanned again when their count has moved. Keyglass does not turn keyspace notifications on.',
      ),
)

async function poll(rescan = false): Promise<void> {
  const number = ++latest
  clearTimeout(timer)
  const isWatched = pages.page === 'keys' && !document.hidden && (!workspace.paused || updates.value?.scan)
  if (isWatched || rescan) {
    const [result] = await Promise.all([
      call('tree.poll', { ...workspace.database, rescan }),
      workspace.paused || call('key.poll', null),
    ])
    if (number !== latest) return
    if (result.ok) updates.value = result.value
    // What failed while the server was away is tried again.
    if (result.ok && tree.rows.failure) void tree.rows.reloadQuietly()
    if (result.ok && open.failure && open.description) void open.refresh()
  }
  timer = setTimeout(poll, pollMilliseconds)
}

function scanAgain(): void {
  void poll(true)
  void tree.rows.reload()
  void open.refresh()
}

watch([() => workspace.database, () => tree.summary?.state], () => poll(), { immediate: true })
onScopeDispose(() => {
  latest++
  clearTimeout(timer)
})
useAction({ id: 'scan-again', title: t('Scan the keys again'), icon: RefreshCw, run: scanAgain })
</script>

<template>
  <div class="server-updates muted">
    <i v-if="updates?.scan" class="progress" :style="{ width: `${updates.scan.fraction * 100}%` }" />
    <span class="truncate" role="status" aria-live="off" :aria-label="t('Updates')" :title="explanation">
      {{ label }}
    </span>
    <IconButton :icon="RefreshCw" :label="t('Scan the keys again')" small @click="scanAgain" />
  </div>
</template>

<style scoped>
.server-updates {
  position: relative;
  display: flex;
  flex: none;
  align-items: center;
  height: 28px;
  padding: 0 10px 0 12px;
  border-top: 1px solid var(--border);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.progress {
  position: absolute;
  top: -1px;
  left: 0;
  height: 2px;
  background: var(--accent);
}

span {
  flex: 1;
}
</style>
