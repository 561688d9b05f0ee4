<script setup lang="ts">
import { NInput } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import { bytesToText, textToBytes } from '../ui/bytes'
import NamingDialog from './NamingDialog.vue'

const props = defineProps<{ keyRef: KeyRef }>()
const emit = defineEmits<{ renamed: [from: KeyRef, to: Uint8Array]; close: [] }>()

const name = ref(bytesToText(props.keyRef.key))

async function rename(typed: string, overwrite: boolean): Promise<Result<unknown>> {
  const to = textToBytes(typed)
  const result = await call('key.rename', { ...props.keyRef, to, overwrite })
  if (result.ok) emit('renamed', props.keyRef, to)
  return result
}
</script>

<template>
  <NamingDialog
    :title="t('Rename key')"
    :action="t('Rename')"
    :target="name"
    :write="rename"
    @close="emit('close')"
  >
    <NInput
      v-model:value="name"
      class="data"
      placeholder=""
      :input-props="{ 'aria-label': t('New name'), spellcheck: false }"
    />
  </NamingDialog>
</template>
