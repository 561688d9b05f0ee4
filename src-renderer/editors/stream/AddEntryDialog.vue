<script setup lang="ts">
import { X } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { reactive, ref } from 'vue'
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
    failure.value = { code: 'invalid', message: 'An entry needs at least one field.' }
    return
  }
  const added = await submit(() =>
    call('stream.add', {
      ...editor.key,
      id: id.value.trim() || '*',
      fields: filled.map(({ name, value }) => [textToBytes(name), textToBytes(value)]),
    }),
  )
  if (!added) return
  emit('added')
  emit('close')
}
</script>

<template>
  <ModalDialog title="Add entry" :width="520" @submit="send" @close="emit('close')">
    <div class="fields data">
      <template v-for="(field, nth) in fields" :key="nth">
        <NInput
          v-model:value="field.name"
          placeholder="Field"
          :input-props="{ 'aria-label': `Field ${nth + 1}` }"
        />
        <NInput
          v-model:value="field.value"
          placeholder="Value"
          :input-props="{ 'aria-label': `Value ${nth + 1}` }"
        />
        <IconButton
          :icon="X"
          :label="`Remove field ${nth + 1}`"
          :disabled="fields.length === 1"
          @click="fields.splice(nth, 1)"
        />
      </template>
    </div>
    <div><AddButton noun="field" @click="addField" /></div>
    <label>
      <span class="muted">ID</span>
      <NInput v-model:value="id" class="data" placeholder="The next one, from the time" />
    </label>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">Cancel</NButton>
      <NButton type="primary" attr-type="submit" :loading="saving">Add</NButton>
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
