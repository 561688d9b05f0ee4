<script setup lang="ts" generic="Value extends string">
import { NRadioButton, NRadioGroup } from 'naive-ui'
import FormField from './FormField.vue'

/** `choices` has each value's label. */
defineProps<{ label: string; choices: Record<Value, string> }>()
const chosen = defineModel<Value>({ required: true })
</script>

<template>
  <FormField :label="label">
    <NRadioGroup v-model:value="chosen" role="radiogroup" :name="label" :aria-label="label">
      <NRadioButton
        v-for="[value, text] in Object.entries<string>(choices)"
        :key="value"
        :value="value"
        :label="text"
      />
    </NRadioGroup>
  </FormField>
</template>
