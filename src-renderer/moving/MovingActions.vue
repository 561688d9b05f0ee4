<script setup lang="ts">
import { NButton } from 'naive-ui'
import { storeToRefs } from 'pinia'
import { watch } from 'vue'
import { t } from '../../language'
import { link } from '../api/client'
import { useAction } from '../shell/actions'
import { useTabs } from '../shell/tabs'
import { directionIcons, directionTitles, useMoving } from './moving'
import PullDialog from './PullDialog.vue'
import PushDialog from './PushDialog.vue'

const moving = useMoving()
const tabs = useTabs()
const { dialog } = storeToRefs(moving)
const buttons = { pull: t('Pull…'), push: t('Push…') }

for (const id of ['pull', 'push'] as const) {
  const when = (): boolean => moving.servers.length > 0
  useAction({ id, title: directionTitles[id], icon: directionIcons[id], when, run: () => moving.start(id) })
}
// Another window may close the last server.
watch(
  () => moving.servers.length,
  (count) => count === 0 && (dialog.value = null),
)
</script>

<template>
  <template v-if="tabs.server">
    <NButton
      v-for="(label, direction) in buttons"
      :key="direction"
      quaternary
      size="small"
      :title="directionTitles[direction]"
      :disabled="link.state !== 'open'"
      @click="moving.start(direction)"
    >
      <template #icon><component :is="directionIcons[direction]" :size="15" aria-hidden="true" /></template>
      {{ label }}
    </NButton>
  </template>
  <component
    :is="dialog.direction === 'pull' ? PullDialog : PushDialog"
    v-if="dialog"
    :first-scope="dialog.scope"
    :path="dialog.path"
    @close="dialog = null"
  />
</template>
