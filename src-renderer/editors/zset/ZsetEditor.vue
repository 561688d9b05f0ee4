<script setup lang="ts">
import { SearchX } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed, reactive, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../../language'
import type { RankedPage, RankedRow } from '../../../src-main/api/editors/collections'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { widthForCount } from '../../ui/grid/grid-columns'
import { unlessChanged } from '../../ui/same-data'
import CombineButton from '../combine/CombineButton.vue'
import AddButton from '../shared/AddButton.vue'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, identityOf, useEditHint } from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { askingToOverwrite, useEditor, useEditorRows } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import { describeMatches } from '../shared/filtered-rows'
import { wholeText } from '../shared/row-actions'
import SearchInput from '../../ui/SearchInput.vue'
import { useRankedActions, valueOf } from './ranked-actions'
import { barShare, formatScore } from './score'

const editor = useEditor()
const editHint = useEditHint()
const grid = useTemplateRef('grid')
const ranking = reactive({ descending: true, min: '', max: '' })
const last = shallowRef<RankedPage>()
const sought = ref('')
const finding = ref('')

const rows = useEditorRows<RankedRow>({
  async fetch(range, first) {
    const anchor = first && { index: first.index, member: first.row.member, score: first.row.score }
    const result = await call('zset.page', { ...editor.key, range, ranking, anchor })
    if (result.ok) last.value = result.value
    return result
  },
  idOf: (row) => identityOf(row.member),
  versionOf: (row) => row.score,
})

watch(ranking, rows.reset)
watch([sought, () => ranking.descending], find)

const status = computed(() => {
  if (!last.value) return ''
  const { total, length } = last.value
  const all = tn(length, '{count} member', '{count} members')
  return [total < length ? describeMatches({ total }, all) : all, finding.value].filter(Boolean).join(' · ')
})

const columns = computed<Column<RankedRow>[]>(() => [
  {
    id: 'rank',
    title: t('Rank'),
    width: rankWidth.value,
    numeric: true,
    muted: true,
    text: (row) => formatCount(row.rank),
  },
  {
    id: 'member',
    title: t('Member'),
    width: 110,
    grow: 1,
    searched: true,
    text: ({ member }) => excerptToText(member),
    copy: (row) => wholeText(editor, valueOf(row).place, row.member),
    edit: (row) => editBytes(editor, valueOf(row), row.member),
  },
  {
    id: 'score',
    title: t('Score'),
    width: 176,
    grow: 1,
    numeric: true,
    primary: true,
    sort: {
      order: ranking.descending ? 'descending' : 'ascending',
      toggle: () => (ranking.descending = !ranking.descending),
    },
    text: (row) => formatScore(row.score),
    copy: (row) => row.score,
    edit: ({ member, score: seen }) => ({
      text: seen,
      save: (score) => call('zset.setScore', { ...editor.key, member, seen, score }),
    }),
  },
])
const longestScore = computed(() =>
  Math.max(0, ...(last.value?.rows ?? []).map(({ score }) => formatScore(score).length)),
)
const extent = computed<RankedPage['extent']>((before) => unlessChanged(before, last.value?.extent ?? null))
const rankWidth = computed(() => widthForCount(last.value?.length ?? 0))

const actions = useRankedActions(() => last.value!.length, columns.value[1]!)

function setBound(bound: 'min' | 'max', text: string): void {
  // A sign alone is the start of a number, not yet a mistake.
  if (!/^[(+.-]+$/.test(text)) ranking[bound] = text
}

/** Selects a member's row, and answers with where it stands. */
async function goTo(member: string): Promise<string> {
  const result = await call('zset.find', { ...editor.key, ranking, member: textToBytes(member) })
  if (!result.ok) return result.error.message
  if (!result.value) return t('no member has exactly this name')
  const { rank, score, index } = result.value
  if (index !== null) grid.value?.moveTo(index)
  const standing = { rank: formatCount(rank), score: formatScore(score) }
  return index === null
    ? t('found at rank {rank}, with {score}, outside the range', standing)
    : t('found at rank {rank}', standing)
}

async function find(): Promise<void> {
  const member = sought.value
  await rows.reloadQuietly()
  const answer = member ? await goTo(member) : ''
  if (member === sought.value) finding.value = answer
}

function showAddForm(): void {
  editor.showForm({
    title: t('Add member'),
    fields: [{ label: t('Member') }, { label: t('Score'), placeholder: '0' }],
    action: t('Add'),
    async submit(member, score) {
      const result = await askingToOverwrite(member, (overwrite) =>
        call('zset.add', { ...editor.key, member: textToBytes(member), score: score || '0', overwrite }),
      )
      await rows.reload()
      await goTo(member)
      return result
    },
  })
}
</script>

<template>
  <EditorFrame :status="status" :hint="finding ? '' : editHint">
    <template #toolbar>
      <SearchInput v-model="sought" :label="t('Find member')" @keydown.enter="find" />
      <NInput
        v-for="bound in ['min', 'max'] as const"
        :key="bound"
        class="bound"
        size="small"
        :placeholder="bound === 'min' ? t('Min') : t('Max')"
        :input-props="{ 'aria-label': bound === 'min' ? t('Lowest score') : t('Highest score') }"
        @update:value="setBound(bound, $event)"
      />
      <span class="spacer" />
      <CsvButtons :grid="{ kind: 'leaderboard', ranking }" into="zset" />
      <CombineButton type="zset" compact />
      <AddButton :label="t('Add member')" @click="showAddForm" />
    </template>
    <DataGrid ref="grid" :label="t('Leaderboard')" :rows="rows" :columns="columns" :actions="actions">
      <template #cell-member="{ row }"><BytesCell :excerpt="row.member" /></template>
      <template #cell-score="{ row }">
        <div class="score">
          <span class="bar" :style="{ '--share': barShare(row.score, extent) }" />
          <span :style="{ minWidth: `${longestScore}ch` }">{{ formatScore(row.score) }}</span>
        </div>
      </template>
      <template #empty><EmptyState :icon="SearchX" :title="t('No score is in this range')" /></template>
    </DataGrid>
  </EditorFrame>
</template>

<style scoped>
.bound {
  flex: 0 0 64px;
}

.score {
  display: flex;
  align-items: center;
  gap: 10px;
  white-space: nowrap;
}

.bar {
  flex: 1;
  height: 6px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--hover);
}

.bar::before {
  content: '';
  display: block;
  width: max(2px, var(--share) * 100%);
  height: 100%;
  background: var(--accent);
  opacity: 0.55;
}
</style>
