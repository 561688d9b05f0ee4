<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { ServerAddress } from '../../src-main/api/server-address'
import type { PortState } from '../../src-main/api/store'
import { call } from '../api/client'
import { useConnections } from '../connections/connections'
import NoticeBar from '../ui/NoticeBar.vue'
import { useLocalStore } from './local-store'

const { port } = defineProps<{ port: PortState & { state: 'failed' } }>()

const store = useLocalStore()
const connections = useConnections()
const message = useMessage()
const occupant = shallowRef<ServerAddress | null>(null)

async function listen(on: number): Promise<void> {
  const result = await call('store.listen', { port: on })
  if (!result.ok) message.warning(result.error.message)
  else if (result.value.state === 'failed') message.warning(result.value.message)
  await store.refresh()
}

watch(
  () => port.port,
  async () => {
    const result = await call('connections.findOnPort', {})
    occupant.value = result.ok ? result.value : null
  },
  { immediate: true },
)
</script>

<template>
  <NoticeBar>
    <strong>{{ t('Apps cannot connect.') }}</strong>
    {{
      occupant
        ? t('Port {port} is already in use by another Redis server.', { port: port.port })
        : port.message
    }}
    <template #actions>
      <NButton v-if="occupant" size="small" @click="connections.openAddress(occupant)">
        {{ t('Browse that server') }}
      </NButton>
      <NButton size="small" @click="listen(port.port)">{{
        t('Try {port} again', { port: port.port })
      }}</NButton>
      <NButton v-if="port.freePort" size="small" type="primary" @click="listen(port.freePort)">
        {{ t('Use port {port}', { port: port.freePort }) }}
      </NButton>
    </template>
  </NoticeBar>
</template>
