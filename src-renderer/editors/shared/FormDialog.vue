<script setup lang="ts">
import { NButton } from 'naive-ui'
import { reactive } from 'vue'
import { t } from '../../../language'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import ChoiceField from '../../ui/ChoiceField.vue'
import type { Form } from './editor'
import { useSubmission } from './submission'
import TextField from '../../ui/TextField.vue'

const props = defineProps<Form>()
const emit = defineEmits<{ close: [] }>()

const texts = reactive(props.fields.map(({ initial, options }) => initial ?? options?.[0] ?? ''))
const submission = useSubmission()
const { saving, failure } = submission

async function send(): Promise<void> {
  if (await submission.submit(() => props.submit(...texts))) emit('close')
}

/** As in a cell: Enter saves, Shift+Enter starts a line. */
function onEnter(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return
  event.preventDefault()
  void send()
}
</script>

<template>
  <ModalDialog :title="title" @submit="send" @close="emit('close')">
    <p v-if="subject !== undefined" class="subject data truncate muted">{{ subject }}</p>
    <template v-for="({ label, options, placeholder, multiline }, nth) in fields" :key="label">
      <ChoiceField
        v-if="options"
        v-model="texts[nth]!"
        :label="label"
        :choices="Object.fromEntries(options.map((option) => [option, option]))"
      />
      <TextField
        v-else
        v-model="texts[nth]!"
        :label="label"
        :placeholder="placeholder"
        :multiline="multiline"
        @keydown.enter="onEnter"
      />
    </template>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving">{{ action }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.subject {
  flex: none;
}
</style>
