<script setup lang="ts">
import { NButton, NCheckbox } from 'naive-ui'
import { onMounted, reactive, ref, useTemplateRef } from 'vue'
import { t } from '../../language'
import type { SecretName } from '../../src-main/api/connections'
import type { ServerSecrets } from '../../src-main/api/server-address'
import { useKeychain } from './keychain'
import SecretField from './SecretField.vue'

const { isSaved } = defineProps<{ wants: SecretName[]; isSaved: boolean }>()
defineEmits<{ answer: [typed: ServerSecrets, remembers: boolean] }>()
defineSlots<{ default(): unknown }>()

const typed = reactive<ServerSecrets>({})
const remembers = ref(true)
const hasKeychain = useKeychain(() => isSaved)
const form = useTemplateRef('form')

onMounted(() => form.value?.querySelector<HTMLElement>('input:not([hidden]), button')?.focus())
</script>

<template>
  <form ref="form" @submit.prevent="$emit('answer', { ...typed }, remembers)">
    <div class="form-rows">
      <SecretField v-for="name in wants" :key="name" v-model="typed[name]" :name="name" />
      <div v-if="hasKeychain">
        <span />
        <NCheckbox v-model:checked="remembers">{{ t('Save in the system’s keychain') }}</NCheckbox>
      </div>
    </div>
    <div class="buttons">
      <NButton type="primary" attr-type="submit">{{ t('Connect') }}</NButton>
      <slot />
    </div>
  </form>
</template>

<style scoped>
form {
  width: 380px;
  text-align: left;
}

.buttons {
  display: flex;
  justify-content: center;
  gap: 8px;
  margin-top: 16px;
}
</style>
