<script setup lang="ts">
import { NButton, NInput, NRadioButton, NRadioGroup } from 'naive-ui'
import { reactive, ref, watch } from 'vue'
import { t } from '../../language'
import type { DatabaseRef, KeyType } from '../../src-main/api/common'
import type { FirstContent } from '../../src-main/api/keys'
import { call } from '../api/client'
import { textToBytes } from '../ui/bytes'
import { parseExpiry } from '../ui/expiry-text'
import ExpiryInput from '../ui/ExpiryInput.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { useKeyLayout } from './key-layout'
import { typeOptions } from './type-options'

const props = defineProps<{ database: DatabaseRef; prefix: string }>()
const emit = defineEmits<{ created: [key: Uint8Array]; close: [] }>()

const valueLabels: Record<KeyType, string> = {
  string: t('Value'),
  hash: t('Value'),
  list: t('First element'),
  set: t('First member'),
  zset: t('First member'),
  stream: t('Value'),
}

const layout = useKeyLayout()
const form = reactive({
  name: props.prefix,
  type: 'string' as KeyType,
  field: '',
  score: '0',
  value: '',
  ttl: '',
})
const problem = ref<string>()
const ttlProblem = ref<string>()
const saving = ref(false)
watch(form, () => (problem.value = ttlProblem.value = undefined))

function contentOf({ type, field, score, value: text }: typeof form): FirstContent {
  const value = textToBytes(text)
  if (type === 'zset') return { type, value, score: score.trim() }
  return type === 'hash' || type === 'stream' ? { type, value, field: textToBytes(field) } : { type, value }
}

async function create(): Promise<void> {
  const parsed = parseExpiry(form.ttl)
  if ('problem' in parsed) ttlProblem.value = parsed.problem
  else if (form.name === '') problem.value = t('Give the key a name.')
  else if (!saving.value) {
    const key = textToBytes(form.name)
    saving.value = true
    const result = await call('key.create', { ...props.database, key, content: contentOf(form), ...parsed })
    saving.value = false
    if (result.ok) emit('created', key)
    else problem.value = result.error.message
  }
}
</script>

<template>
  <ModalDialog :title="t('New key in db{db}', database)" :width="480" @submit="create" @close="emit('close')">
    <label>
      <span class="muted">{{ t('Name') }}</span>
      <NInput
        v-model:value="form.name"
        class="data"
        :placeholder="`user${layout.separator}1001`"
        :input-props="{ spellcheck: false }"
      />
    </label>
    <NRadioGroup v-model:value="form.type" name="type" role="radiogroup" :aria-label="t('Type')">
      <NRadioButton v-for="option in typeOptions" :key="option.value" v-bind="option" />
    </NRadioGroup>
    <label v-if="form.type === 'hash' || form.type === 'stream'">
      <span class="muted">{{ t('First field') }}</span>
      <NInput v-model:value="form.field" class="data" placeholder="" :input-props="{ spellcheck: false }" />
    </label>
    <label>
      <span class="muted">{{ valueLabels[form.type] }}</span>
      <NInput
        v-model:value="form.value"
        class="data"
        type="textarea"
        placeholder=""
        :autosize="{ minRows: 2, maxRows: 8 }"
        :input-props="{ spellcheck: false }"
      />
    </label>
    <label v-if="form.type === 'zset'">
      <span class="muted">{{ t('Score') }}</span>
      <NInput v-model:value="form.score" class="data" placeholder="" />
    </label>
    <div class="ttl">
      <span class="muted" aria-hidden="true">{{ t('Time to live (optional)') }}</span>
      <ExpiryInput v-model="form.ttl" :label="t('Time to live')" :problem="ttlProblem" />
    </div>
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit">{{ t('Create') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
label,
.ttl {
  display: flex;
  flex-direction: column;
  gap: 4px;
}

.n-radio-group {
  display: flex;
  flex: none;
}

.n-radio-button {
  flex: auto;
  text-align: center;
}
</style>
