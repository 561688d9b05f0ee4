<script setup lang="ts">
import { GitCompareArrows } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../language'
import { link } from '../api/client'
import { useAction } from '../shell/actions'
import CompareDialog from './CompareDialog.vue'

const isOpen = ref(false)
useAction({ id: 'compare', title: t('Compare…'), icon: GitCompareArrows, run: () => (isOpen.value = true) })
</script>

<template>
  <NButton quaternary size="small" :disabled="link.state !== 'open'" @click="isOpen = true">
    <template #icon><GitCompareArrows :size="15" aria-hidden="true" /></template>
    {{ t('Compare…') }}
  </NButton>
  <CompareDialog v-if="isOpen" @close="isOpen = false" />
</template>
