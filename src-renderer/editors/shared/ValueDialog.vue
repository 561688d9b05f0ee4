<script setup lang="ts">
import { NButton } from 'naive-ui'
import { formatSize } from '../../ui/format'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useReadOnly } from '../../ui/read-only'
import type { OpenedValue } from './editor'
import { useValueText } from './value-text'
import ValueArea from './ValueArea.vue'

const props = defineProps<OpenedValue>()
const emit = defineEmits<{ close: [] }>()

const value = useValueText(props.place)
const readonly = useReadOnly() || props.place.kind === 'entryValue'

async function save(): Promise<void> {
  if (value.dirty && (await value.save())) emit('close')
}
</script>

<template>
  <ModalDialog :title="title" :width="720" @submit="save" @close="emit('close')">
    <p v-if="subject !== undefined" class="data truncate muted">{{ subject }}</p>
    <ValueArea v-model="value.text" :value="value" :readonly="readonly" @saved="emit('close')" />
    <template #actions>
      <span v-if="value.part" class="size muted">{{ formatSize(value.part.length) }}</span>
      <NButton @click="emit('close')">{{ value.dirty ? 'Cancel' : 'Close' }}</NButton>
      <NButton v-if="!readonly" type="primary" attr-type="submit" :disabled="!value.dirty">Save</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.value-area {
  flex: 0 1 50vh;
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
}

.size {
  flex: 1;
  align-self: center;
}
</style>
