<script setup lang="ts">
import { NInput } from 'naive-ui'

const { placeholder = '' } = defineProps<{ label: string; placeholder?: string }>()
const text = defineModel<string>({ required: true })
</script>

<template>
  <NInput
    v-model:value="text"
    :placeholder="placeholder"
    :input-props="{ 'aria-label': label, spellcheck: false, autocomplete: 'off', autocapitalize: 'off' }"
  />
</template>
