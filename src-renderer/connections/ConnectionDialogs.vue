<script setup lang="ts">
import { List, Server } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { defineAsyncComponent, effectScope, onWatcherCleanup, watch, watchEffect } from 'vue'
import { t } from '../../language'
import type { ShownConnection } from '../../src-main/api/connections'
import { useAction } from '../shell/actions'
import { useConnections } from './connections'
import SavedConnectionsDialog from './SavedConnectionsDialog.vue'

const ConnectionDialog = defineAsyncComponent(() => import('./ConnectionDialog.vue'))

const connections = useConnections()
const message = useMessage()

watch(
  () => connections.failure,
  (failure) => failure && message.warning(failure.message),
)

useAction({
  id: 'connect',
  title: t('Connect to a server…'),
  icon: Server,
  run: () => (connections.form = { purpose: 'connect' }),
})
useAction({
  id: 'saved-connections',
  title: t('Saved connections…'),
  icon: List,
  run: () => (connections.showsList = true),
})

function useActionOn({ id, title }: ShownConnection): void {
  useAction({
    id: `connect:${id}`,
    title: t('Connect to {name}', { name: title }),
    icon: Server,
    run: () => connections.openSaved(id),
  })
}

watchEffect(() => {
  const scope = effectScope(true)
  scope.run(() => connections.saved.connections.forEach(useActionOn))
  onWatcherCleanup(() => scope.stop())
})
</script>

<template>
  <ConnectionDialog v-if="connections.form" :request="connections.form" @close="connections.form = null" />
  <SavedConnectionsDialog v-else-if="connections.showsList" @close="connections.showsList = false" />
</template>
