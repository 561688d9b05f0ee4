<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import { bytesToText, textToBytes } from '../ui/bytes'
import SelectInput from '../ui/SelectInput.vue'
import { useDatabases } from './databases'
import { useKeyLayout } from './key-layout'
import NamingDialog from './NamingDialog.vue'

const props = defineProps<{ keyRef: KeyRef }>()
const emit = defineEmits<{ duplicated: [copy: KeyRef]; close: [] }>()

const databases = useDatabases()
// The copy should lie beside the key, and not in a new folder.
const name = ref(`${bytesToText(props.keyRef.key)}${useKeyLayout().separator === '-' ? '_' : '-'}copy`)
const db = ref(props.keyRef.db)
const target = computed(() => ({ db: db.value, key: textToBytes(name.value) }))

async function duplicate(to: typeof target.value, overwrite: boolean): Promise<Result<unknown>> {
  const result = await call('key.duplicate', { ...props.keyRef, to, overwrite })
  if (result.ok) emit('duplicated', { ...props.keyRef, ...to })
  return result
}
</script>

<template>
  <NamingDialog
    :title="t('Duplicate key')"
    :width="480"
    :action="t('Duplicate')"
    :hint="t('The copy gets the same value and the same expiry.')"
    :target="target"
    :write="duplicate"
    @close="emit('close')"
  >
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
  </NamingDialog>
</template>
