<script setup lang="ts">
import { GitCompareArrows } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { link } from '../api/client'
import { onMenuAction } from '../api/subscriptions'
import CompareDialog from './CompareDialog.vue'

const isOpen = ref(false)
onMenuAction('compare', () => (isOpen.value = true))
</script>

<template>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="isOpen = true">
    <template #icon><GitCompareArrows :size="15" aria-hidden="true" /></template>
    Compare…
  </NButton>
  <CompareDialog v-if="isOpen" @close="isOpen = false" />
</template>
