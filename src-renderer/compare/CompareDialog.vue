<script setup lang="ts">
import { ArrowLeftRight, Equal, FolderOpen, GitCompareArrows, RotateCw, TriangleAlert } from '@lucide/vue'
import { NButton, NInput } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { Input } from '../../src-main/api'
import type { Change, DifferingKeyRow } from '../../src-main/api/compare'
import PickerMenu from '../keys/PickerMenu.vue'
import MoveProblems from '../moving/MoveProblems.vue'
import { readingExplained } from '../moving/reading'
import { useTabs } from '../shell/tabs'
import EmptyState from '../ui/EmptyState.vue'
import IconButton from '../ui/IconButton.vue'
import JobProgress from '../ui/JobProgress.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { useComparison } from './comparison'
import CopyDialog from './CopyDialog.vue'
import DifferingKeys from './DifferingKeys.vue'
import KeyDetails from './KeyDetails.vue'

/** `checkpoint` names one to compare with the local store. */
const props = defineProps<{ checkpoint?: string }>()
defineEmits<{ close: [] }>()

const tabs = useTabs()
const comparison = useComparison(props.checkpoint)
const shown = ref<Change | null>(null)
const ticked = ref(new Set<number>())
const selected = shallowRef<DifferingKeyRow | null>(null)
const copying = shallowRef<Input<'compare.planCopy'>['chosen'] | null>(null)

const labelOf = (source: string): string =>
  comparison.sides.find(({ value }) => value === source)?.label ?? ''
const compared = computed(() =>
  [comparison.before, comparison.after].flatMap(
    (source) => comparison.sides.find(({ value }) => value === source) ?? [],
  ),
)
const summary = computed(() => (comparison.outcome?.ok ? comparison.outcome.value : null))
const differing = computed(() => {
  const { changed = 0, added = 0, removed = 0 } = summary.value?.counts ?? {}
  return changed + added + removed
})
/** Keys that only the local store has cannot be copied into it. */
const onlyLocal = computed((): Change | null => {
  if (comparison.after === 'local') return 'added'
  return comparison.before === 'local' ? 'removed' : null
})
const copyable = computed(() =>
  (shown.value ? [shown.value] : (['changed', 'added', 'removed'] as const))
    .filter((change) => change !== onlyLocal.value)
    .reduce((sum, change) => sum + (summary.value?.counts[change] ?? 0), 0),
)
const newestTab = computed(() => tabs.snapshots.at(-1))
const problems = computed(() => [
  ...(newestTab.value?.state === 'failed' ? [newestTab.value.message] : []),
  ...compared.value.flatMap(({ label, isPartial }) =>
    isPartial
      ? t('Only part of {name} could be read, so it may hold keys that seem to be missing.', { name: label })
      : [],
  ),
  ...(summary.value?.librariesDiffer ? [t('The function libraries differ.')] : []),
])

const copyLabel = computed(() =>
  ticked.value.size > 0
    ? tn(
        ticked.value.size,
        'Copy {count} ticked key to the local store…',
        'Copy {count} ticked keys to the local store…',
      )
    : tn(copyable.value, 'Copy {count} key to the local store…', 'Copy {count} keys to the local store…'),
)

watch([summary, shown], () => {
  ticked.value = new Set()
  selected.value = null
})

function swap(): void {
  Object.assign(comparison, { before: comparison.after, after: comparison.before })
}
</script>

<template>
  <ModalDialog :title="t('Compare')" :width="1240" @submit="comparison.run" @close="$emit('close')">
    <div class="sides">
      <template v-for="(title, side) in { before: t('Before'), after: t('After') }" :key="side">
        <IconButton
          v-if="side === 'after'"
          :icon="ArrowLeftRight"
          :label="t('Swap the sides')"
          @click="swap"
        />
        <PickerMenu
          v-model="comparison[side]"
          :label="`${title}: ${labelOf(comparison[side])}`"
          :choices="comparison.sides"
        >
          <span class="muted">{{ title }}</span>
          <span class="name truncate">{{ labelOf(comparison[side]) }}</span>
        </PickerMenu>
      </template>
      <NInput
        v-model:value="comparison.pattern"
        class="pattern data"
        size="small"
        :placeholder="t('Any name, or as in user:*')"
        :input-props="{ spellcheck: false, 'aria-label': t('Pattern') }"
      />
      <NButton size="small" quaternary :loading="newestTab?.state === 'reading'" @click="tabs.chooseAndOpen">
        <template #icon><FolderOpen :size="14" aria-hidden="true" /></template>
        {{ t('Open a snapshot…') }}
      </NButton>
      <span class="spacer" />
      <template v-if="summary">
        <span class="muted" role="status">{{
          tn(summary.counts.same, '{count} key the same', '{count} keys the same')
        }}</span>
        <IconButton :icon="RotateCw" :label="t('Compare again')" @click="comparison.run" />
      </template>
    </div>
    <NoticeBar v-for="problem in problems" :key="problem">{{ problem }}</NoticeBar>
    <MoveProblems
      v-for="reading in summary?.readings"
      :key="reading.side"
      :outcome="reading"
      :unread-on="labelOf(reading.side)"
    />

    <div class="outcome">
      <template v-if="summary && differing > 0">
        <DifferingKeys
          v-model:shown="shown"
          v-model:ticked="ticked"
          :counts="summary.counts"
          :only-local="onlyLocal"
          @select="selected = $event"
        />
        <KeyDetails
          v-if="selected"
          :key="selected.index"
          :row="selected"
          :titles="compared.map(({ label }) => label)"
        />
        <EmptyState v-else :title="t('No key is chosen')">{{
          t('Choose one on the left to see what differs inside it.')
        }}</EmptyState>
      </template>
      <EmptyState v-else-if="summary" :icon="Equal" :title="t('No key differs')">
        {{ t('Names, types, expiries and contents are the same on both sides.') }}
      </EmptyState>
      <EmptyState
        v-else-if="comparison.before === comparison.after"
        :icon="GitCompareArrows"
        :title="t('Choose two sides')"
      >
        {{ t('Compare snapshots, checkpoints and servers with each other, or with the local store.') }}
      </EmptyState>
      <EmptyState
        v-else-if="comparison.outcome && !comparison.outcome.ok"
        :icon="TriangleAlert"
        :problem="comparison.outcome.error.code !== 'cancelled'"
        :title="t('The comparison did not finish')"
      >
        {{ comparison.outcome.error.message }}
        <template #actions
          ><NButton size="small" @click="comparison.run">{{ t('Compare again') }}</NButton></template
        >
      </EmptyState>
      <div v-else-if="comparison.job.progress" class="running">
        <JobProgress :label="t('Comparing')" v-bind="comparison.job.progress" />
        <NButton size="small" @click="comparison.job.cancel">{{ t('Cancel') }}</NButton>
      </div>
      <EmptyState
        v-else-if="comparison.readsServer"
        :icon="GitCompareArrows"
        :title="t('Compare with a server')"
      >
        {{ readingExplained }}
        <template #actions
          ><NButton size="small" type="primary" attr-type="submit">{{
            t('Read and compare')
          }}</NButton></template
        >
      </EmptyState>
    </div>

    <template #actions>
      <NButton v-if="copyable > 0" @click="copying = ticked.size > 0 ? [...ticked] : { shown }">
        {{ copyLabel }}
      </NButton>
      <span class="spacer" />
      <NButton type="primary" @click="$emit('close')">{{ t('Close') }}</NButton>
    </template>
  </ModalDialog>
  <CopyDialog
    v-if="copying"
    :chosen="copying"
    :snapshots="compared.filter(({ value }) => value !== 'local')"
    @copied="compared.some(({ value }) => value === 'local') && comparison.run()"
    @close="copying = null"
  />
</template>

<style scoped>
.sides {
  display: flex;
  align-items: center;
  gap: 6px;
}

.name {
  max-width: 200px;
  margin-left: 6px;
  line-height: 20px;
}

.pattern {
  flex: 0 1 220px;
}

.outcome {
  display: flex;
  flex: 0 1 65vh;
  min-height: 160px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

.running {
  display: grid;
  gap: 12px;
  width: 320px;
  margin: auto;
}

.running .n-button {
  justify-self: center;
}
</style>
