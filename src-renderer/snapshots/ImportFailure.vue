<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import ModalDialog from '../ui/ModalDialog.vue'

defineProps<{ message: string }>()
defineEmits<{ close: [] }>()
</script>

<template>
  <ModalDialog :title="t('Nothing was imported')" @close="$emit('close')">
    <p role="alert">{{ message }}</p>
    <template #actions
      ><NButton type="primary" @click="$emit('close')">{{ t('Close') }}</NButton></template
    >
  </ModalDialog>
</template>
