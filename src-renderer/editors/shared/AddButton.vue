<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { useReadOnly } from '../../ui/read-only'

defineProps<{ label: string }>()
const readOnly = useReadOnly()
</script>

<template>
  <NButton v-if="!readOnly" size="small">
    <template #icon><Plus :size="14" aria-hidden="true" /></template>
    {{ label }}
  </NButton>
</template>
