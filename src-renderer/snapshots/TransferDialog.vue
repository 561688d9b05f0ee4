<script setup lang="ts">
import { NButton, NProgress } from 'naive-ui'
import { computed } from 'vue'
import { formatCount, formatCountOf, formatSize } from '../ui/format'
import ModalDialog from '../ui/ModalDialog.vue'
import type { TransferStep } from './transfer'

/** A transfer's progress, then how it ended. */
const { step } = defineProps<{ step: Exclude<TransferStep, { name: 'choosing-mode' }> }>()
defineEmits<{ close: [] }>()

const title = computed(() => {
  if (step.name === 'failed') return `The ${step.direction} failed`
  if (step.name === 'running')
    return `${step.direction === 'import' ? 'Importing' : 'Exporting'} ${step.file.name}`
  return `${step.name === 'imported' ? 'Imported' : 'Exported'} ${formatCountOf(step.summary.keys, 'key')}`
})

const facts = computed((): Record<string, string> => {
  if (step.name === 'exported') {
    const { bytes, readableBy } = step.summary
    return { File: step.file.name, Size: formatSize(bytes), 'Loads in': readableBy }
  }
  if (step.name !== 'imported') return {}
  const { overwritten, expired } = step.summary
  return {
    File: step.file.name,
    ...(overwritten > 0 && { Overwritten: `${formatCountOf(overwritten, 'key')} of the same name` }),
    ...(expired > 0 && { 'Left out': `${formatCount(expired)} that had already expired` }),
  }
})
</script>

<template>
  <ModalDialog :title="title" @close="$emit('close')">
    <template v-if="step.name === 'running'">
      <NProgress
        :percentage="Math.round(step.fraction * 100)"
        :show-indicator="false"
        :height="6"
        :aria-label="title"
      />
      <p class="progress muted">
        <span>{{ formatCountOf(step.keys, 'key') }} so far</span>
        <span>{{ Math.round(step.fraction * 100) }}%</span>
      </p>
    </template>
    <p v-else-if="step.name === 'failed'" role="alert">{{ step.message }}</p>
    <dl v-else>
      <template v-for="(value, term) in facts" :key="term">
        <dt class="muted">{{ term }}</dt>
        <dd>{{ value }}</dd>
      </template>
    </dl>
    <template v-if="step.name === 'imported'">
      <p v-for="notice in step.summary.notices" :key="notice" class="notice">{{ notice }}</p>
    </template>
    <template #actions>
      <NButton :type="step.name === 'running' ? 'default' : 'primary'" @click="$emit('close')">
        {{ step.name === 'running' ? 'Cancel' : step.name === 'failed' ? 'Close' : 'Done' }}
      </NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.progress {
  display: flex;
  justify-content: space-between;
  font-variant-numeric: tabular-nums;
}

dl {
  display: grid;
  grid-template-columns: max-content 1fr;
  gap: 4px 20px;
  margin: 0;
}

dd {
  margin: 0;
}

.notice {
  padding: 6px 10px;
  border-radius: var(--radius);
  background: var(--warning-soft);
}
</style>
