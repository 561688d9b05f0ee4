<script setup lang="ts">
import { NButton, NCheckbox, NInput, NRadio, NRadioButton, NRadioGroup, useMessage } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { CsvColumns, CsvType } from '../../src-main/api/csv'
import PickerMenu from '../keys/PickerMenu.vue'
import { typeOptions } from '../keys/type-options'
import { textToBytes } from '../ui/bytes'
import { formatCount } from '../ui/format'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import UndoLine from '../undo/UndoLine.vue'
import { useImportForm, type ImportStart } from './csv-import'
import CsvLayoutBar from './CsvLayoutBar.vue'
import CsvPreview from './CsvPreview.vue'
import { describeEffect, importWords } from './import-words'

const props = defineProps<ImportStart>()
const emit = defineEmits<{ imported: [key: Uint8Array]; close: [] }>()

const roleNames: Record<CsvType, Partial<Record<keyof CsvColumns, string>>> = {
  hash: { name: t('Field'), value: t('Value'), expiry: t('Expiry') },
  list: { name: t('Element') },
  set: { name: t('Member') },
  zset: { name: t('Member'), value: t('Score') },
}
const types = typeOptions.filter(({ value }) => value in roleNames)
const decimalMarks = [
  { value: 'auto', label: t('As in the scores') },
  { value: '.', label: t('Point'), figure: '1,234.5' },
  { value: ',', label: t('Comma'), figure: '1.234,5' },
] as const
const noColumn = -1

const message = useMessage()
const form = useImportForm(props)
const effect = computed(() => form.preview.outcome)
const words = computed(() => importWords[form.type])

const roles = computed(() =>
  (Object.entries(roleNames[form.type]) as [keyof CsvColumns, string][]).map(([role, name]) => {
    const column = form.columns[role] ?? noColumn
    const titles = form.sample.titles.map((label, value) => ({ value, label }))
    const choices = role === 'expiry' ? [{ value: noColumn, label: t('None') }, ...titles] : titles
    return {
      role,
      column,
      choices,
      label: t('{role}: {column}', { role: name, column: form.sample.titles[column] ?? t('None') }),
    }
  }),
)

const decimalMark = computed({
  get: () => form.sample.layout.decimalMark ?? 'auto',
  set: (mark) => void form.changeLayout({ decimalMark: mark === 'auto' ? null : mark }),
})
const decimalLabel = computed(() => {
  return t('Decimal mark: {name}', {
    name: decimalMarks.find(({ value }) => value === decimalMark.value)!.label,
  })
})

const replacing = computed(() => form.replace && Boolean(effect.value?.held))

const summary = computed(() =>
  effect.value && form.preview.isCurrent
    ? describeEffect(form.type, effect.value, form.replace)
    : t('Checking every row…'),
)

function chooseColumn(role: keyof CsvColumns, column: number): void {
  form.columns = { ...form.columns, [role]: column === noColumn ? null : column }
}

async function submit(): Promise<void> {
  const done = await form.submit()
  if (!done) return
  message.success(words.value.imported(done.items, { name: props.file.name }))
  emit('imported', textToBytes(form.name))
  emit('close')
}

const close = form.job.cancellingFirst(() => emit('close'))
</script>

<template>
  <ModalDialog :title="t('Import {name}', { name: file.name })" :width="720" @submit="submit" @close="close">
    <JobProgress v-if="form.job.progress" :label="t('Importing')" counts-rows v-bind="form.job.progress" />
    <template v-else>
      <div v-if="!into" class="row">
        <NInput
          v-model:value="form.name"
          class="data name"
          size="small"
          :placeholder="t('Key name')"
          :input-props="{ 'aria-label': t('Key name'), spellcheck: false }"
        />
        <NRadioGroup
          v-model:value="form.type"
          size="small"
          name="type"
          role="radiogroup"
          :aria-label="t('Type')"
        >
          <NRadioButton v-for="option in types" :key="option.value" v-bind="option" />
        </NRadioGroup>
      </div>
      <CsvLayoutBar :layout="form.sample.layout" @change="form.changeLayout" />
      <CsvPreview :sample="form.sample" :used="roles.map(({ column }) => column)" />
      <div class="row">
        <PickerMenu
          v-for="{ role, column, choices, label } in roles"
          :key="role"
          :label="label"
          :choices="choices"
          :model-value="column"
          @update:model-value="chooseColumn(role, $event)"
        >
          {{ label }}
        </PickerMenu>
        <PickerMenu
          v-if="form.type === 'zset'"
          v-model="decimalMark"
          :label="decimalLabel"
          :choices="[...decimalMarks]"
        >
          {{ decimalLabel }}
        </PickerMenu>
      </div>
      <NCheckbox
        v-if="effect?.totalLine"
        :checked="form.sample.layout.dropTotal"
        @update:checked="form.changeLayout({ dropTotal: $event })"
      >
        {{ t('Leave out line {line}, which looks like a total', { line: formatCount(effect.totalLine) }) }}
      </NCheckbox>
      <NRadioGroup
        v-if="effect?.held"
        v-model:value="form.replace"
        name="mode"
        role="radiogroup"
        :aria-label="t('Mode')"
      >
        <NRadio :value="false">{{ words.addTo(effect.held) }}</NRadio>
        <NRadio :value="true">{{ t('Replace them') }}</NRadio>
      </NRadioGroup>
      <NoticeBar v-if="form.problem">{{ form.problem }}</NoticeBar>
      <p v-else role="status">{{ summary }}</p>
    </template>
    <UndoLine />
    <template #actions>
      <NButton @click="close">{{ t('Cancel') }}</NButton>
      <NButton :type="replacing ? 'error' : 'primary'" attr-type="submit" :disabled="!form.isReady">
        {{ replacing ? words.replace(effect!.held) : t('Import') }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.row {
  display: flex;
  flex-wrap: wrap;
  gap: 8px;
}

.name {
  flex: 1;
}
</style>
