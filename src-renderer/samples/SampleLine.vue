<script setup lang="ts">
import { Shapes } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { KeyRef, ShownType } from '../../src-main/api/common'
import { sampleUses } from './sample-uses'
import { useSamples } from './samples'

/** What a sample key is for. Any other key gets nothing. */
const props = defineProps<{ keyRef: KeyRef; type: ShownType }>()

const samples = useSamples()
const text = computed(() => {
  const use = samples.useOf(props.keyRef)
  return use && sampleUses[use].type === props.type ? sampleUses[use] : undefined
})
</script>

<template>
  <div v-if="text" class="sample-line" role="note" :aria-label="t('About this sample')">
    <Shapes :size="14" aria-hidden="true" />
    <p class="spacer">
      <strong>{{ text.title }}</strong> <span class="muted">{{ text.line }}</span>
    </p>
    <NButton size="tiny" quaternary @click="samples.showGuide">{{ t('All samples') }}</NButton>
  </div>
</template>

<style scoped>
.sample-line {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  padding: 5px 8px 5px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
}

.lucide {
  color: var(--accent);
}

strong {
  margin-right: 4px;
  font-weight: 600;
}
</style>
