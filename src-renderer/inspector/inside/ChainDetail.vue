<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { ChainOverview, NodeRow } from '../../../src-main/api/inside'
import { call } from '../../api/client'
import DataGrid from '../../ui/grid/DataGrid.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import BlockDetail from './BlockDetail.vue'
import { useKeyRows } from './rows'

const props = defineProps<{ keyRef: KeyRef; chain: ChainOverview }>()

const selected = ref<string | null>('0')
const node = computed(() => Math.max(Math.min(Number(selected.value), props.chain.nodes - 1), 0))
const nodes = useKeyRows<NodeRow>({
  fetch: (range) => call('inside.nodes', { ...props.keyRef, range }),
  idOf: ({ number }) => String(number),
  versionOf: ({ count, listpackBytes }) => `${count}/${listpackBytes}`,
})

function figure(
  id: string,
  title: string,
  width: number,
  of: (row: NodeRow) => number | null,
): Column<NodeRow> {
  const text = (row: NodeRow): string => {
    const value = of(row)
    return value === null ? '' : formatCount(value)
  }
  return { id, title, width, grow: 1, numeric: true, text }
}

const size = figure('bytes', t('Bytes'), 62, (row) => row.listpackBytes)
const columns: Record<ChainOverview['kind'], Column<NodeRow>[]> = {
  quicklist: [
    { ...figure('number', t('Node'), 58, (row) => row.number), muted: true },
    figure('first', t('From index'), 86, (row) => Number(row.first)),
    figure('count', t('Count'), 58, (row) => row.count),
    size,
    figure('compressed', t('Compressed'), 96, (row) => row.compressedBytes),
  ],
  stream: [
    { id: 'first', title: t('Base ID'), width: 160, grow: 4, text: (row) => row.first },
    figure('count', t('Entries'), 66, (row) => row.count),
    figure('deleted', t('Deleted'), 70, (row) => row.deleted),
    size,
  ],
}
</script>

<template>
  <div class="chain-detail">
    <DataGrid v-model:selected="selected" :label="t('Nodes')" :rows="nodes" :columns="columns[chain.kind]" />
    <BlockDetail :key-ref="keyRef" :node="node" />
  </div>
</template>

<style scoped>
.chain-detail {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(378px, 2fr) minmax(0, 3fr);
  gap: 12px;
  min-height: 0;
}
</style>
