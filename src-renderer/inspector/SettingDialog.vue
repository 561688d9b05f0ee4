<script setup lang="ts">
import { NButton, NInput } from 'naive-ui'
import { computed, onMounted, ref, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { EncodingSetting } from '../../src-main/api/encoding'
import { call } from '../api/client'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { settingNotes } from './setting-notes'

/** `reload` brings `setting` up to date. */
const props = defineProps<{ source: string; setting: EncodingSetting; reload: () => Promise<void> }>()
const emit = defineEmits<{ close: [] }>()

const input = useTemplateRef('input')
const text = ref(props.setting.value)
const problem = ref<string>()
const notes = computed(() => settingNotes[props.setting.name])
let seen = props.setting.value

watch(text, () => (problem.value = undefined))
onMounted(() => input.value?.select())

async function save(): Promise<void> {
  const { source, setting } = props
  const result = await call('encoding.changeSetting', {
    source,
    name: setting.name,
    seen,
    value: text.value.trim(),
  })
  await props.reload()
  if (result.ok) return emit('close')
  problem.value = result.error.message
  // The user has now been told of the other value.
  if (result.error.code === 'conflict') seen = props.setting.value
}
</script>

<template>
  <ModalDialog :title="setting.name" :width="480" @submit="save" @close="emit('close')">
    <p>{{ notes.meaning }}</p>
    <NInput
      ref="input"
      v-model:value="text"
      class="data"
      placeholder=""
      :maxlength="100"
      :status="problem ? 'warning' : undefined"
      :input-props="{ 'aria-label': t('Value'), 'aria-invalid': !!problem, spellcheck: false }"
    />
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <dl class="form-rows">
      <div>
        <dt>{{ t('Applies to') }}</dt>
        <dd>{{ t('Every key of this type, in all databases.') }}</dd>
      </div>
      <div>
        <dt>{{ t('Takes effect') }}</dt>
        <dd>{{ notes.effect }}</dd>
      </div>
      <div>
        <dt>{{ t('Lasts') }}</dt>
        <dd>
          {{ t('Until Keyglass quits. To keep it, start Keyglass with:') }}
          <p class="data">--{{ setting.name }} {{ text.trim() }}</p>
        </dd>
      </div>
    </dl>
    <p class="muted">{{ t('Undo does not cover settings. To go back, enter the earlier value.') }}</p>
    <template #actions>
      <NButton @click="emit('close')">{{ t('Cancel') }}</NButton>
      <NButton type="primary" attr-type="submit">{{ t('Save') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
dl,
dd {
  margin: 0;
}

.form-rows > div {
  grid-template-columns: 96px minmax(0, 1fr);
  align-items: baseline;
}
</style>
