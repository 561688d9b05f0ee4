<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, ref, shallowRef } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { Failure } from '../../src-main/api/method'
import { call } from '../api/client'
import { bytesToText, textToBytes } from '../ui/bytes'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import UndoLine from '../undo/UndoLine.vue'
import { useDatabases } from './databases'
import { useKeyLayout } from './key-layout'

const props = defineProps<{ keyRef: KeyRef }>()
const emit = defineEmits<{ duplicated: [copy: KeyRef]; close: [] }>()

const databases = useDatabases()
// The copy should lie beside the key, and not in a new folder.
const name = ref(`${bytesToText(props.keyRef.key)}${useKeyLayout().separator === '-' ? '_' : '-'}copy`)
const db = ref(props.keyRef.db)
const target = computed(() => ({ db: db.value, key: textToBytes(name.value) }))
const refused = shallowRef<{ to: object; failure: Failure }>()
/** Only for the place that was refused, so that consent to overwrite one key never reaches another. */
const failure = computed(() => (refused.value?.to === target.value ? refused.value.failure : undefined))

async function duplicate(overwrite: boolean): Promise<void> {
  const to = target.value
  const result = await call('key.duplicate', { ...props.keyRef, to, overwrite })
  if (result.ok) emit('duplicated', { ...props.keyRef, ...to })
  else refused.value = { to, failure: result.error }
}
</script>

<template>
  <ModalDialog :title="t('Duplicate key')" :width="480" @submit="duplicate(false)" @close="emit('close')">
    <div class="form-rows">
      <label>
        <span>{{ t('Name') }}</span>
        <NInput v-model:value="name" class="data" placeholder="" :input-props="{ spellcheck: false }" />
      </label>
      <label>
        <span>{{ t('Database') }}</span>
        <SelectInput v-model="db" :choices="databases" />
      </label>
    </div>
    <NoticeBar v-if="failure">
      {{ failure.message }}
      <template v-if="failure.code === 'exists'">{{
        t('Overwriting deletes that key and its value.')
      }}</template>
    </NoticeBar>
    <p v-else class="muted">{{ t('The copy gets the same value and the same expiry.') }}</p>
    <UndoLine v-if="failure?.code === 'exists'" />
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton v-if="failure?.code === 'exists'" type="error" @click="duplicate(true)">{{
        t('Overwrite')
      }}</NButton>
      <NButton v-else type="primary" attr-type="submit">{{ t('Duplicate') }}</NButton>
    </template>
  </ModalDialog>
</template>
