<script setup lang="ts">
import { Hourglass } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t, tn } from '../../../language'
import { call } from '../../api/client'
import { showName } from '../../keys/key-name'
import { useWorkspace } from '../../shell/workspace'
import { bytesToText } from '../../ui/bytes'
import { usePolled } from './polled'

/** The way to a key that apps wait on: an empty list does not exist, so the tree has no row for it. */
const workspace = useWorkspace()
const awaited = usePolled(() => call('waiters.keys', workspace.database))
</script>

<template>
  <section v-if="awaited?.length" class="awaited-keys" :aria-label="t('Keys that clients wait on')">
    <Hourglass :size="13" aria-hidden="true" />
    <span class="muted">{{ t('Keys that clients wait on') }}</span>
    <NButton
      v-for="{ key, clients } in awaited"
      :key="bytesToText(key)"
      size="tiny"
      :title="tn(clients, '{count} client is waiting on this key', '{count} clients are waiting on this key')"
      @click="workspace.showKey(key)"
    >
      <span class="data truncate">{{ showName(key) }}</span>
    </NButton>
  </section>
</template>

<style scoped>
.awaited-keys {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px;
  padding: 7px 10px;
  border-top: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
}

.lucide {
  color: var(--accent);
}

.data {
  max-width: 220px;
  line-height: 18px;
}
</style>
