<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref, watch } from 'vue'
import { t } from '../../language'
import { call } from '../api/client'
import TextField from '../ui/TextField.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'

/** `threshold` is the setting's value, in microseconds, and `reload` brings it up to date. */
const props = defineProps<{ threshold: string; reload: () => Promise<void> }>()
const emit = defineEmits<{ close: [] }>()

let seen = props.threshold
const text = ref(Number(seen) < 0 ? '' : String(Number(seen) / 1000))
const problem = ref<string>()
watch(text, () => (problem.value = undefined))

async function save(): Promise<void> {
  const typed = text.value.trim()
  if (!/^(\d{1,9}(\.\d{1,3})?)?$/.test(typed)) {
    problem.value = t('Write a number of milliseconds, such as 10 or 0.5.')
    return
  }
  const microseconds = typed === '' ? -1 : Math.round(Number(typed) * 1000)
  const result = await call('slowLog.setThreshold', { seen, microseconds })
  await props.reload()
  if (result.ok) return emit('close')
  problem.value = result.error.message
  // The user has now been told of the other value.
  if (result.error.code === 'conflict') seen = props.threshold
}
</script>

<template>
  <ModalDialog :title="t('Slow log threshold')" @submit="save" @close="emit('close')">
    <TextField v-model="text" :label="t('Milliseconds')" />
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <p class="muted">
      {{ t('0 logs every command, and an empty field turns the log off. It lasts until Keyglass quits.') }}
    </p>
    <p class="muted">{{ t('Undo does not cover settings. To go back, enter the earlier value.') }}</p>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit">{{ t('Save') }}</NButton>
    </template>
  </ModalDialog>
</template>
