<script setup lang="ts">
import { Merge, Plus, Sigma } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { t } from '../../../language'
import type { Sketch } from '../../../src-main/api/editors/hyperloglog'
import { call } from '../../api/client'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatSize } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import { useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import FigureList, { type Figure } from '../shared/FigureList.vue'
import { useReading } from '../shared/reading'
import ReadingCover from '../shared/ReadingCover.vue'
import GrowDialog from './GrowDialog.vue'
import RegisterHistogram from './RegisterHistogram.vue'

const registerCount = 16_384
const standardError = 1.04 / Math.sqrt(registerCount)

const editor = useEditor()
const readOnly = useReadOnly()
const reading = useReading(() => call('hyperloglog.read', editor.key))
const growing = ref<'adding' | 'merging' | null>(null)

const status = computed(() =>
  reading.value && 'estimate' in reading.value
    ? t('About {estimate} distinct', { estimate: formatCount(BigInt(reading.value.estimate)) })
    : '',
)

function figuresOf({ estimate, encoding, bytes, histogram }: Sketch): Figure[] {
  const error = formatCount(Math.round(Math.abs(Number(estimate)) * standardError))
  return [
    {
      caption: t('Estimate'),
      value: formatCount(BigInt(estimate)),
      note: t('± {error} (0.81% standard error)', { error }),
    },
    {
      caption: t('Encoding'),
      value: encoding === 'dense' ? t('Dense') : t('Sparse'),
      note: formatSize(bytes),
    },
    {
      caption: t('Registers in use'),
      value: formatCount(registerCount - histogram[0]!),
      note: t('Of {count}', { count: formatCount(registerCount) }),
    },
  ]
}
</script>

<template>
  <ReadingCover v-if="!reading.value" :failure="reading.failure" />
  <EmptyState v-else-if="'misfit' in reading.value" :icon="Sigma" :title="t('This is not a HyperLogLog')">
    {{ reading.value.misfit }}
  </EmptyState>
  <EditorFrame v-else :status="status" :hint="t('The elements themselves are not kept')">
    <template #toolbar>
      <span class="section-title">{{ t('Distinct elements') }}</span>
      <span class="spacer" />
      <template v-if="!readOnly">
        <NButton size="small" @click="growing = 'merging'">
          <template #icon><Merge :size="14" aria-hidden="true" /></template>
          {{ t('Merge keys') }}
        </NButton>
        <NButton size="small" @click="growing = 'adding'">
          <template #icon><Plus :size="14" aria-hidden="true" /></template>
          {{ t('Add elements') }}
        </NButton>
      </template>
    </template>
    <div class="sketch" role="group" tabindex="0" :aria-label="t('HyperLogLog')">
      <FigureList :figures="figuresOf(reading.value)" />
      <h2 class="section-title">{{ t('Registers by value') }}</h2>
      <RegisterHistogram :histogram="reading.value.histogram" />
      <p class="muted">
        {{
          t(
            'An element’s hash picks a register, which keeps the longest run of zeros it has seen, plus one. Twice as many elements move the bars one step to the right.',
          )
        }}
      </p>
    </div>
  </EditorFrame>
  <GrowDialog v-if="growing" :by="growing" @close="growing = null" />
</template>

<style scoped>
.sketch {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 8px;
  min-height: 0;
  padding: 14px 16px;
  overflow-y: auto;
}

h2 {
  margin-top: 14px;
}

p {
  max-width: 620px;
  font-size: 12px;
}
</style>
