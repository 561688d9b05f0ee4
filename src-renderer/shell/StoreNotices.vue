<script setup lang="ts">
import { NButton, useMessage } from 'naive-ui'
import { computed, reactive } from 'vue'
import { t } from '../../language'
import { call, link } from '../api/client'
import NoticeBar from '../ui/NoticeBar.vue'
import { useLocalStore } from './local-store'
import StuckScriptNotice from './StuckScriptNotice.vue'

const store = useLocalStore()
const message = useMessage()
const port = computed(() => store.status?.port)
const save = computed(() => store.status?.save)
const dismissed = reactive(new Set<string>())
const notices = computed(() =>
  save.value && 'notices' in save.value ? save.value.notices.filter((notice) => !dismissed.has(notice)) : [],
)

async function listen(on: number): Promise<void> {
  const result = await call('store.listen', { port: on })
  if (!result.ok) message.warning(result.error.message)
  else if (result.value.state === 'failed') message.warning(result.value.message)
  await store.refresh()
}
</script>

<template>
  <NoticeBar v-if="link.state === 'lost'">
    <strong>{{ t('Connection lost.') }}</strong>
    {{ t('What you see may be out of date. The window reconnects by itself while Keyglass is running.') }}
  </NoticeBar>
  <template v-else>
    <StuckScriptNotice />
    <NoticeBar v-if="port?.state === 'failed' && save?.state !== 'damaged'">
      <strong>{{ t('Apps cannot connect.') }}</strong> {{ port.message }}
      <template #actions>
        <NButton size="small" @click="listen(port.port)">{{
          t('Try {port} again', { port: port.port })
        }}</NButton>
        <NButton v-if="port.freePort" size="small" type="primary" @click="listen(port.freePort)">
          {{ t('Use port {port}', { port: port.freePort }) }}
        </NButton>
      </template>
    </NoticeBar>
    <NoticeBar v-if="save?.state === 'failed'">
      <strong>{{ t('Writes are refused.') }}</strong> {{ save.message }}
      {{ t('They go on by themselves once that is mended.') }}
    </NoticeBar>
    <NoticeBar v-for="notice in notices" :key="notice">
      <strong>{{ t('The store was mended as it started.') }}</strong> {{ notice }}
      <template #actions>
        <NButton size="small" @click="dismissed.add(notice)">{{ t('Dismiss') }}</NButton>
      </template>
    </NoticeBar>
  </template>
</template>
