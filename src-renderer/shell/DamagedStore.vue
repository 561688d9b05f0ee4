<script setup lang="ts">
import { FileWarning } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../language'
import { call } from '../api/client'
import EmptyState from '../ui/EmptyState.vue'
import { useLocalStore } from './local-store'

defineProps<{ directory: string; cause: string }>()

const store = useLocalStore()
const message = useMessage()
const isRecovering = ref(false)

async function recover(): Promise<void> {
  isRecovering.value = true
  const result = await call('store.recover', {})
  if (!result.ok) message.warning(result.error.message)
  await store.refresh()
  isRecovering.value = false
}
</script>

<template>
  <EmptyState problem :icon="FileWarning" :title="t(`The store's files are damaged`)">
    <span class="paragraph">{{ cause }}</span>
    <span class="paragraph">
      {{
        t(
          'Nothing was changed, and apps cannot connect yet. You can go on with what comes before the damage, and a copy of the files is kept. Or quit, and put a backup in this folder:',
        )
      }}
      <span class="data">{{ directory }}</span>
    </span>
    <template #actions>
      <NButton type="primary" :loading="isRecovering" @click="recover">{{
        t('Go on with what can be read')
      }}</NButton>
    </template>
  </EmptyState>
</template>

<style scoped>
.paragraph {
  display: block;
  overflow-wrap: anywhere;
}

.paragraph + .paragraph {
  margin-top: 8px;
}
</style>
