<script setup lang="ts">
import { NInput } from 'naive-ui'
import FormField from './FormField.vue'

defineProps<{ label: string; placeholder?: string; multiline?: boolean }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <FormField :label="label">
    <NInput
      v-model:value="text"
      class="data"
      :type="multiline ? 'textarea' : 'text'"
      :autosize="multiline && { minRows: 3, maxRows: 10 }"
      :placeholder="placeholder ?? ''"
      :input-props="{ 'aria-label': label, spellcheck: false }"
    />
  </FormField>
</template>
