<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../language'
import { bytesToText, textToBytes } from '../ui/bytes'
import ModalDialog from '../ui/ModalDialog.vue'
import { useKeyLayout } from './key-layout'

const emit = defineEmits<{ close: [] }>()

const layout = useKeyLayout()
const text = ref(layout.separator)

function save(): void {
  layout.separator = bytesToText(textToBytes(text.value))
  layout.isList = false
  emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Folder separator')" @submit="save" @close="emit('close')">
    <NInput
      v-model:value="text"
      class="data"
      maxlength="64"
      :placeholder="t('None')"
      :input-props="{ 'aria-label': t('Separator'), spellcheck: false }"
    />
    <p class="muted">
      {{ t('Names are split into folders wherever this text occurs. Leave it empty for no folders.') }}
    </p>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit">{{ t('Save') }}</NButton>
    </template>
  </ModalDialog>
</template>
