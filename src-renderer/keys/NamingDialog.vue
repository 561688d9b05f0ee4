<script setup lang="ts" generic="Target">
import { NButton } from 'naive-ui'
import { computed, shallowRef } from 'vue'
import { t } from '../../language'
import type { Failure, Result } from '../../src-main/api/method'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'

/** Puts a key under the name that the slot's fields ask for, and offers to overwrite one that is there. */
const props = defineProps<{
  title: string
  width?: number
  action: string
  hint?: string
  /** Compared by identity. */
  target: Target
  write: (target: Target, overwrite: boolean) => Promise<Result<unknown>>
}>()
const emit = defineEmits<{ close: [] }>()

const refused = shallowRef<{ target: Target; failure: Failure }>()
/** Only for the target that was refused, so that consent to overwrite one key never reaches another. */
const failure = computed(() => (refused.value?.target === props.target ? refused.value.failure : undefined))
const isTaken = computed(() => failure.value?.code === 'exists')

async function submit(overwrite: boolean): Promise<void> {
  const { target } = props
  const result = await props.write(target, overwrite)
  if (!result.ok) refused.value = { target, failure: result.error }
}
</script>

<template>
  <ModalDialog :title="title" :width="width" @submit="submit(false)" @close="emit('close')">
    <slot />
    <NoticeBar v-if="failure">
      {{ failure.message }}
      <template v-if="isTaken">{{ t('Overwriting deletes that key and its value.') }}</template>
    </NoticeBar>
    <p v-else-if="hint" class="muted">{{ hint }}</p>
    <UndoLine v-if="isTaken" />
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton v-if="isTaken" type="error" @click="submit(true)">{{ t('Overwrite') }}</NButton>
      <NButton v-else type="primary" attr-type="submit">{{ action }}</NButton>
    </template>
  </ModalDialog>
</template>
