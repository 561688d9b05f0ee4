<script setup lang="ts">
import { Plus } from '@lucide/vue'
import { NButton } from 'naive-ui'

defineProps<{ noun: string }>()
</script>

<template>
  <NButton size="small">
    <template #icon><Plus :size="14" aria-hidden="true" /></template>
    Add {{ noun }}
  </NButton>
</template>
