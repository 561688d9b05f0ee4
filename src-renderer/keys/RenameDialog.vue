<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { Failure } from '../../src-main/api/method'
import { call } from '../api/client'
import { bytesToText, textToBytes } from '../ui/bytes'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'

const props = defineProps<{ keyRef: KeyRef }>()
const emit = defineEmits<{ renamed: [from: KeyRef, to: Uint8Array]; close: [] }>()

const name = ref(bytesToText(props.keyRef.key))
const refused = ref<{ name: string; failure: Failure }>()
/** Only for the name that was refused, so that consent to overwrite one key never reaches another. */
const failure = computed(() => (refused.value?.name === name.value ? refused.value.failure : undefined))

async function rename(overwrite: boolean): Promise<void> {
  const typed = name.value
  const to = textToBytes(typed)
  const result = await call('key.rename', { ...props.keyRef, to, overwrite })
  if (result.ok) emit('renamed', props.keyRef, to)
  else refused.value = { name: typed, failure: result.error }
}
</script>

<template>
  <ModalDialog :title="t('Rename key')" @submit="rename(false)" @close="emit('close')">
    <NInput
      v-model:value="name"
      class="data"
      placeholder=""
      :input-props="{ 'aria-label': t('New name'), spellcheck: false }"
    />
    <NoticeBar v-if="failure">
      {{ failure.message }}
      <template v-if="failure.code === 'exists'">{{
        t('Overwriting deletes that key and its value.')
      }}</template>
    </NoticeBar>
    <UndoLine v-if="failure?.code === 'exists'" />
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton v-if="failure?.code === 'exists'" type="error" @click="rename(true)">{{
        t('Overwrite')
      }}</NButton>
      <NButton v-else type="primary" attr-type="submit">{{ t('Rename') }}</NButton>
    </template>
  </ModalDialog>
</template>
