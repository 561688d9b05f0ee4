<script setup lang="ts">
import { NButton, NInput, useMessage } from 'naive-ui'
import { computed, reactive, ref, shallowRef } from 'vue'
import { t, tn } from '../../../language'
import type { Combination } from '../../../src-main/api/editors/combine'
import { call } from '../../api/client'
import { showName } from '../../keys/key-name'
import { useWorkspace } from '../../shell/workspace'
import { bytesToText, textToBytes } from '../../ui/bytes'
import ModalDialog from '../../ui/ModalDialog.vue'
import NoticeBar from '../../ui/NoticeBar.vue'
import { useReadOnly } from '../../ui/read-only'
import ChoiceField from '../../ui/ChoiceField.vue'
import { useEditor } from '../shared/editor'
import FormField from '../../ui/FormField.vue'
import KeyPicker from '../shared/KeyPicker.vue'
import { usePlan } from '../shared/plan'
import { useSubmission } from '../shared/submission'
import TextField from '../../ui/TextField.vue'
import CombinedRows from './CombinedRows.vue'
import { storeResult } from './store-result'

const props = defineProps<{ type: Combination['type'] }>()
const emit = defineEmits<{ close: [] }>()

const editor = useEditor()
const workspace = useWorkspace()
const message = useMessage()
const readOnly = useReadOnly()
const { saving, failure, submit } = useSubmission()

const operations = { intersect: t('Intersect'), unite: t('Unite'), subtract: t('Subtract') }
const aggregates = { SUM: t('Sum'), MIN: t('Lowest'), MAX: t('Highest') }
const meanings = {
  intersect: t('Choose other keys, to see the members that are in all of them and in this one.'),
  unite: t('Choose other keys, to see the members that are in any of them or in this one.'),
  subtract: t('Choose other keys, to see the members of this one that are in none of them.'),
}

const operation = ref<Combination['operation']>('intersect')
const aggregate = ref<Combination['aggregate']>('SUM')
const others = shallowRef<Uint8Array[]>([])
/** By the text of each key's name. */
const weights = reactive(new Map<string, string>())
const target = ref('')

const keys = computed(() => [editor.key.key, ...others.value])
const isWeighed = computed(
  () => props.type === 'zset' && operation.value !== 'subtract' && others.value.length > 0,
)
const combination = computed((): Combination | null => {
  if (others.value.length === 0) return null
  return {
    ...editor.key,
    type: props.type,
    operation: operation.value,
    others: others.value,
    weights: keys.value.map((name) => weights.get(bytesToText(name)) ?? ''),
    aggregate: aggregate.value,
  }
})
const preview = usePlan(
  () => combination.value,
  (request, job) => call('combine.preview', { ...request, job }),
)

async function store(): Promise<void> {
  const request = combination.value
  if (!request || !target.value) return
  const name = textToBytes(target.value)
  await submit(async () => {
    const result = await storeResult(request, name)
    if (!result.ok) return result
    emit('close')
    const values = { name: showName(name) }
    if (result.value === 0) message.success(t('Deleted {name}', values))
    else {
      message.success(
        tn(result.value, 'Stored {count} member in {name}', 'Stored {count} members in {name}', values),
      )
      workspace.showKey(name)
    }
    return result
  })
}
</script>

<template>
  <ModalDialog
    :title="t('Combine {name}', { name: showName(editor.key.key) })"
    :width="760"
    @submit="store"
    @close="emit('close')"
  >
    <div class="halves">
      <div class="half">
        <ChoiceField v-model="operation" :label="t('Operation')" :choices="operations" />
        <FormField :label="t('Other keys')">
          <KeyPicker
            v-model="others"
            :key-ref="editor.key"
            :types="type === 'zset' ? ['zset', 'set'] : ['set']"
            :label="t('Other keys')"
          />
        </FormField>
        <template v-if="isWeighed">
          <FormField :label="t('Weights')">
            <div v-for="name in keys" :key="bytesToText(name)" class="weight data">
              <span class="truncate">{{ showName(name) }}</span>
              <NInput
                size="small"
                placeholder="1"
                :value="weights.get(bytesToText(name)) ?? ''"
                :input-props="{ 'aria-label': t('Weight of {name}', { name: showName(name) }) }"
                @update:value="weights.set(bytesToText(name), $event)"
              />
            </div>
          </FormField>
          <ChoiceField v-model="aggregate" :label="t('Score of a shared member')" :choices="aggregates" />
        </template>
      </div>
      <div class="half">
        <CombinedRows :plan="preview" :prompt="meanings[operation]" />
        <TextField
          v-if="!readOnly"
          v-model="target"
          :label="t('Store in')"
          :placeholder="t('The name of a key')"
        />
      </div>
    </div>
    <NoticeBar v-if="failure">{{ failure.message }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Close') }}</NButton>
      <NButton
        v-if="!readOnly"
        type="primary"
        attr-type="submit"
        :loading="saving"
        :disabled="!combination || !target"
      >
        {{ t('Store') }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.halves {
  display: grid;
  flex: none;
  grid-template-columns: 300px minmax(0, 1fr);
  gap: 20px;
  min-height: 330px;
}

.half {
  display: flex;
  flex-direction: column;
  gap: 12px;
}

.weight {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 72px;
  align-items: center;
  gap: 8px;
}
</style>
