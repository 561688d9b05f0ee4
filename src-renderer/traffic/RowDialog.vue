<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import { useCopy } from '../ui/clipboard'
import ModalDialog from '../ui/ModalDialog.vue'

/** All that was kept of a command or a message. */
defineProps<{ title: string; about: string; text: string; note?: string }>()
defineEmits<{ close: [] }>()

const copy = useCopy()
</script>

<template>
  <ModalDialog :title="title" :width="720" @close="$emit('close')">
    <p class="data muted">{{ about }}</p>
    <p class="text quoted data" role="group" tabindex="0" :aria-label="title">{{ text }}</p>
    <p v-if="note" class="muted">{{ note }}</p>
    <template #actions>
      <NButton @click="copy(text)">{{ t('Copy') }}</NButton>
      <NButton @click="$emit('close')">{{ t('Close') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.text {
  min-height: 30px;
  overflow-y: auto;
}
</style>
