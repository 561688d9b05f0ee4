<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, reactive } from 'vue'
import { t } from '../../language'
import { link } from '../api/client'
import NoticeBar from '../ui/NoticeBar.vue'
import { useLocalStore } from './local-store'
import PortNotice from './PortNotice.vue'
import RestartNotice from './RestartNotice.vue'
import StuckScriptNotice from './StuckScriptNotice.vue'

const store = useLocalStore()
const port = computed(() => store.status?.port)
const save = computed(() => store.status?.save)
const dismissed = reactive(new Set<string>())
const notices = computed(() =>
  save.value && 'notices' in save.value ? save.value.notices.filter((notice) => !dismissed.has(notice)) : [],
)
</script>

<template>
  <NoticeBar v-if="link.state === 'lost'">
    <strong>{{ t('Connection lost.') }}</strong>
    {{ t('What you see may be out of date. The window reconnects by itself while Keyglass is running.') }}
  </NoticeBar>
  <template v-else>
    <RestartNotice />
    <StuckScriptNotice />
    <PortNotice v-if="port?.state === 'failed' && save?.state !== 'damaged'" :port="port" />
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
