<script setup lang="ts">
import { NButton, NCheckbox, NInput, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { t, tn } from '../../language'
import { call } from '../api/client'
import { textToBytes } from '../ui/bytes'

const props = defineProps<{ source: string }>()
const channel = defineModel<string>('channel', { required: true })
const isSharded = defineModel<boolean>('sharded', { required: true })

const toast = useMessage()
/** It stays after publishing, to be sent again or varied. */
const message = ref('')

async function publish(): Promise<void> {
  const result = await call('pubsub.publish', {
    source: props.source,
    channel: textToBytes(channel.value),
    message: textToBytes(message.value),
    isSharded: isSharded.value,
  })
  if (!result.ok) return void toast.warning(result.error.message)
  toast.success(tn(result.value.receivers, 'Sent to {count} subscriber', 'Sent to {count} subscribers'))
}
</script>

<template>
  <form class="toolbar" :aria-label="t('Publish')" @submit.prevent="publish">
    <NInput
      v-model:value="channel"
      class="channel data"
      size="small"
      :placeholder="t('Channel')"
      :input-props="{ 'aria-label': t('Channel'), spellcheck: false }"
    />
    <NInput
      v-model:value="message"
      class="message data"
      size="small"
      :placeholder="t('Message')"
      :input-props="{ 'aria-label': t('Message'), spellcheck: false }"
    />
    <NCheckbox v-model:checked="isSharded" size="small">{{ t('Sharded') }}</NCheckbox>
    <NButton size="small" attr-type="submit" :disabled="channel === ''">{{ t('Publish') }}</NButton>
  </form>
</template>

<style scoped>
form.toolbar {
  border-top: 1px solid var(--border);
  border-bottom: 0;
}

.channel {
  flex: 0 1 200px;
}

.message {
  flex: 1 1 0;
}
</style>
