<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { NButton, NSpin } from 'naive-ui'
import { t } from '../../../language'
import type { Failure } from '../../../src-main/api/method'
import EmptyState from '../../ui/EmptyState.vue'
import { useEditor } from './editor'

/** Stands in for a view until its first answer is there. */
defineProps<{ failure?: Failure | null }>()
const editor = useEditor()
</script>

<template>
  <EmptyState v-if="failure" problem :icon="TriangleAlert" :title="t('The key could not be read')">
    {{ failure.message }}
    <template #actions>
      <NButton size="small" @click="editor.refresh">{{ t('Try again') }}</NButton>
    </template>
  </EmptyState>
  <NSpin v-else class="loading" size="small" :aria-label="t('Loading')" />
</template>

<style scoped>
/* Most loads end before this would show. */
.loading {
  margin: auto;
  animation: appear 0.2s 0.3s backwards;
}

@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
