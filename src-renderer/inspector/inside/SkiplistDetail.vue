<script setup lang="ts">
import { NInput } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { SkiplistOverview, TowerRow } from '../../../src-main/api/inside'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { useKeyAnswer } from '../key-answer'
import PathPicture from './PathPicture.vue'
import { useKeyRows } from './rows'

const props = defineProps<{ keyRef: KeyRef; skiplist: SkiplistOverview }>()

const grid = useTemplateRef('grid')
const typed = ref('')
/** A member, which the path follows as its rank changes, or else a rank. */
const sought = shallowRef<Uint8Array | number>(Math.floor(props.skiplist.members / 2))
const { answer: path, reload } = useKeyAnswer(() =>
  call('inside.searchPath', { ...props.keyRef, to: sought.value }),
)

watch(typed, (text) => text !== '' && (sought.value = textToBytes(text)))
watch(sought, showSought)

async function showSought(): Promise<void> {
  await reload()
  if (path.value) grid.value?.reveal(path.value.rank)
}

function choose({ member, rank }: TowerRow): void {
  typed.value = ''
  sought.value = member.head.length === member.length ? member.head : rank
}

const explanation = computed(() => {
  if (!path.value) return ''
  const { rank, steps, towers } = path.value
  const spans = steps.filter(({ taken }) => taken).map(({ from, to }) => formatCount(to - from))
  return tn(
    steps.length,
    '{member} is found with {count} comparison. The spans add up to its rank: {sum}.',
    '{member} is found with {count} comparisons. The spans add up to its rank: {sum}.',
    {
      member: excerptToText(towers.find((tower) => tower.rank === rank)!.member),
      sum: spans.length > 1 ? `${spans.join(' + ')} = ${formatCount(rank)}` : formatCount(rank),
    },
  )
})

const towers = useKeyRows<TowerRow>({
  fetch: (range) => call('inside.towers', { ...props.keyRef, range }),
  idOf: ({ rank }) => String(rank),
  versionOf: ({ member, score }) => `${score} ${excerptToText(member)}`,
})
watch(() => towers.page, showSought, { once: true })

const columns: Column<TowerRow>[] = [
  {
    id: 'rank',
    title: t('Rank'),
    width: 90,
    numeric: true,
    muted: true,
    text: ({ rank }) => formatCount(rank),
  },
  {
    id: 'member',
    title: t('Member'),
    width: 160,
    grow: 2,
    searched: true,
    text: (row) => excerptToText(row.member),
  },
  { id: 'score', title: t('Score'), width: 160, numeric: true, text: ({ score }) => score },
  { id: 'height', title: t('Height'), width: 70, numeric: true, text: ({ spans }) => String(spans.length) },
  {
    id: 'spans',
    title: t('Spans, from the lowest level up'),
    width: 220,
    grow: 2,
    muted: true,
    text: ({ spans }) => spans.map((span) => (span === null ? '–' : formatCount(span))).join('  '),
  },
]
</script>

<template>
  <div class="search">
    <NInput
      v-model:value="typed"
      size="small"
      :placeholder="t('Search for a member')"
      :input-props="{ 'aria-label': t('Search for a member'), spellcheck: false }"
    />
    <p role="status">{{ explanation }}</p>
  </div>
  <PathPicture v-if="path" :path="path" @choose="grid?.moveTo($event)" />
  <EmptyState v-else-if="path === null" :title="t('There is no such member')">
    {{ t('Type a whole name, or choose a row below.') }}
  </EmptyState>
  <DataGrid
    ref="grid"
    :selected="path ? String(path.rank) : null"
    :label="t('Towers')"
    :rows="towers"
    :columns="columns"
    @select="choose"
  />
</template>

<style scoped>
.search {
  display: grid;
  grid-template-columns: 200px minmax(0, 1fr);
  align-items: center;
  gap: 12px;
}

.search > p {
  max-height: 36px;
  overflow: hidden;
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.data-grid {
  min-height: 110px;
}
</style>
