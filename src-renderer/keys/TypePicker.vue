<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../language'
import type { OpaqueType, ShownType } from '../../src-main/api/common'
import PickerMenu from './PickerMenu.vue'
import { typeLabel, typeOptions } from './type-options'

/** One type, or null for all. */
const { opaqueTypes = [] } = defineProps<{ opaqueTypes?: OpaqueType[] }>()
const type = defineModel<ShownType | null>({ required: true })

const choices = computed<{ value: ShownType | 'all'; label: string }[]>(() => [
  { value: 'all', label: t('All types') },
  ...typeOptions,
  ...opaqueTypes.map((value) => ({ value, label: typeLabel(value) })),
])
const label = computed(() => (type.value ? typeLabel(type.value) : t('All types')))
</script>

<template>
  <PickerMenu
    :label="t('Type: {type}', { type: label })"
    :choices="choices"
    :model-value="type ?? 'all'"
    @update:model-value="type = $event === 'all' ? null : $event"
  >
    {{ label }}
  </PickerMenu>
</template>
