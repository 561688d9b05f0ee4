<script setup lang="ts">
import { NCheckbox, NInputNumber } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { CsvLayout } from '../../src-main/api/csv'
import PickerMenu from '../keys/PickerMenu.vue'

const { layout } = defineProps<{ layout: CsvLayout }>()
defineEmits<{ change: [change: Partial<CsvLayout>] }>()

const separators = [
  { value: ',', label: t('Comma') },
  { value: ';', label: t('Semicolon') },
  { value: '\t', label: t('Tab') },
  { value: '|', label: t('Bar') },
  { value: '', label: t('None') },
]
const separator = computed(() => {
  const name = separators.find(({ value }) => value === layout.separator)?.label ?? layout.separator
  return t('Separator: {name}', { name })
})
</script>

<template>
  <div class="layout-bar">
    <PickerMenu
      :label="separator"
      :choices="separators"
      :model-value="layout.separator"
      @update:model-value="$emit('change', { separator: $event })"
    >
      {{ separator }}
    </PickerMenu>
    <label>
      <span class="muted">{{ t('From line') }}</span>
      <NInputNumber
        size="small"
        :min="1"
        :precision="0"
        :show-button="false"
        :value="layout.firstLine"
        @update:value="$emit('change', { firstLine: $event ?? 1 })"
      />
    </label>
    <NCheckbox :checked="layout.header" @update:checked="$emit('change', { header: $event })">{{
      t('Has a header')
    }}</NCheckbox>
    <NCheckbox :checked="layout.trim" @update:checked="$emit('change', { trim: $event })">{{
      t('Trim spaces')
    }}</NCheckbox>
    <NCheckbox
      :title="
        t('As Keyglass exports: {escape} is a byte, and an apostrophe before a formula is dropped', {
          escape: '\\xfe',
        })
      "
      :checked="layout.unescape"
      @update:checked="$emit('change', { unescape: $event })"
      >{{ t('Read escapes') }}</NCheckbox
    >
  </div>
</template>

<style scoped>
.layout-bar,
label {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 8px 12px;
}

label {
  gap: 6px;
}

.n-input-number {
  width: 52px;
}
</style>
