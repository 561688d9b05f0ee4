<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { reactive, ref } from 'vue'
import { t } from '../../../language'
import type { EntryRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText, textToBytes } from '../../ui/bytes'
import IconButton from '../../ui/IconButton.vue'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import AddButton from '../shared/AddButton.vue'
import { useEditor } from '../shared/editor'
import { useSubmission } from '../shared/submission'

/** The form starts with the field names of `like`. */
const props = defineProps<{ like?: EntryRow }>()
const emit = defineEmits<{ added: []; close: [] }>()

const editor = useEditor()
const { saving, failure, submit } = useSubmission()
const id = ref('')
const names = (props.like?.fields ?? []).filter(({ name }) => name.head.length === name.length)
const fields = reactive(names.map(({ name }) => ({ name: bytesToText(name.head), value: '' })))
if (fields.length === 0) addField()

function addField(): void {
  fields.push({ name: '', value: '' })
}

async function send(): Promise<void> {
  const filled = fields.filter(({ name, value }) => name || value)
  if (filled.length === 0) {
    failure.value = { code: 'invalid', message: t('An entry needs at least one field.') }
    return
  }
  const added = await submit(() =>
    call('stream.add', {
      ...editor.key,
      id: id.value.trim() || '*',
      fields: filled.map(({ name, value }): [Uint8Array, Uint8Array] => [
        textToBytes(name),
        textToBytes(value),
      ]),
    }),
  )
  if (!added) return
  emit('added')
  emit('close')
}
</script>

<template>
  <ModalDialog :title="t('Add entry')" :width="520" @submit="send" @close="emit('close')">
    <div class="fields data">
      <template v-for="(field, nth) in fields" :key="nth">
        <NInput
          v-model:value="field.name"
          :placeholder="t('Field')"
          :input-props="{ 'aria-label': t('Field {number}', { number: nth + 1 }) }"
        />
        <NInput
          v-model:value="field.value"
          :placeholder="t('Value')"
          :input-props="{ 'aria-label': t('Value {number}', { number: nth + 1 }) }"
        />
        <IconButton
          :icon="X"
          :label="t('Remove field {number}', { number: nth + 1 })"
          :disabled="fields.length === 1"
          @click="fields.splice(nth, 1)"
        />
      </template>
    </div>
    <div><AddButton :label="t('Add field')" @click="addField" /></div>
    <label>
      <span class="muted">{{ t('ID') }}</span>
      <NInput v-model:value="id" class="data" :placeholder="t('The next one, from the time')" />
    </label>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving">{{ t('Add') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: 2fr 3fr auto;
  align-items: center;
  gap: 6px;
}

label {
  display: grid;
  gap: 4px;
}
</style>
