<script setup lang="ts">
import { ArrowRight } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { t, tn } from '../../../language'
import { call } from '../../api/client'
import { showName } from '../../keys/key-name'
import { textToBytes } from '../../ui/bytes'
import { formatCount } from '../../ui/format'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import { invalid, useEditor } from '../shared/editor'
import KeyPicker from '../shared/KeyPicker.vue'
import { useReading } from '../shared/reading'
import { useSubmission } from '../shared/submission'

/** Adds elements or merges keys, and shows beforehand what the estimate will come to. */
const { by } = defineProps<{ by: 'adding' | 'merging' }>()
const emit = defineEmits<{ close: [] }>()

const { key } = useEditor()
const { saving, failure, submit } = useSubmission()
const typed = ref('')
const sources = shallowRef<Uint8Array[]>([])
const elements = computed(() => typed.value.split('\n').filter(Boolean).map(textToBytes))
const count = computed(() => elements.value.length + sources.value.length)

const preview = useReading(
  async () => {
    const names = sources.value
    if (elements.value.length > 10_000) return invalid(t('Add at most 10,000 elements at a time.'))
    if (names.length > 100) return invalid(t('Merge at most 100 keys at a time.'))
    const result = await call('hyperloglog.preview', { ...key, elements: elements.value, sources: names })
    return result.ok ? { ok: true, value: { ...result.value, names } } : result
  },
  elements,
  sources,
)
const problem = computed(() => preview.failure ?? failure.value)

const effect = computed(() => {
  const raised = preview.value?.raised ?? 0
  if (count.value === 0) return t('What a HyperLogLog has counted cannot be taken out again.')
  if (raised === 0) return t('No register rises, so the estimate stays.')
  return tn(raised, '{count} register rises.', '{count} registers rise.')
})
const action = computed(() => {
  if (count.value === 0) return by === 'adding' ? t('Add') : t('Merge')
  return by === 'adding'
    ? tn(count.value, 'Add {count} element', 'Add {count} elements')
    : tn(count.value, 'Merge {count} key', 'Merge {count} keys')
})

async function send(): Promise<void> {
  const written = await submit(() =>
    by === 'adding'
      ? call('hyperloglog.add', { ...key, elements: elements.value })
      : call('hyperloglog.merge', { ...key, sources: sources.value }),
  )
  if (written) emit('close')
}
</script>

<template>
  <ModalDialog
    :title="by === 'adding' ? t('Add elements') : t('Merge other keys into this one')"
    @submit="send"
    @close="emit('close')"
  >
    <NInput
      v-if="by === 'adding'"
      v-model:value="typed"
      class="data"
      type="textarea"
      :autosize="{ minRows: 5, maxRows: 10 }"
      :placeholder="t('One element on each line')"
      :input-props="{ 'aria-label': t('Elements'), spellcheck: false }"
    />
    <KeyPicker v-else v-model="sources" :key-ref="key" :types="['string']" :label="t('Keys to merge')" />
    <NoticeBar v-if="problem">{{ problem.message }}</NoticeBar>
    <div v-if="preview.value && !preview.failure" class="preview" role="status" :aria-label="t('Preview')">
      <div v-for="(name, nth) in preview.value.names" :key="nth" class="line muted">
        <span class="data truncate spacer">{{ showName(name) }}</span>
        <span class="number">{{ formatCount(BigInt(preview.value.sources[nth]!)) }}</span>
      </div>
      <div class="line">
        <span class="spacer">{{ t('Estimate') }}</span>
        <span class="number muted">{{ formatCount(BigInt(preview.value.before.estimate)) }}</span>
        <ArrowRight :size="13" class="muted" aria-hidden="true" />
        <strong class="number">{{ formatCount(BigInt(preview.value.estimate)) }}</strong>
      </div>
      <p class="muted">{{ effect }}</p>
    </div>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton
        type="primary"
        attr-type="submit"
        :loading="saving"
        :disabled="count === 0 || preview.failure !== null"
      >
        {{ action }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.preview {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 3px;
  padding: 8px 10px;
  border-radius: var(--radius);
  background: var(--hover);
}

.line {
  display: flex;
  align-items: center;
  gap: 6px;
}

p {
  font-size: 12px;
}
</style>
