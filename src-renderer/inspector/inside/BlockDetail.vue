<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { HexRow, PieceRow } from '../../../src-main/api/inside'
import { call } from '../../api/client'
import { useElementSize } from '../../ui/element-size'
import { excerptToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import MarkedBytes from './MarkedBytes.vue'
import { useKeyRows } from './rows'
import { roleNames } from './words'

/** A listpack or an intset: its pieces beside its bytes. `node` picks one of a chain, and stacks the two. */
const props = defineProps<{ keyRef: KeyRef; node: number | null }>()

const pieceGrid = useTemplateRef('pieceGrid')
const byteGrid = useTemplateRef('byteGrid')
const chosen = ref<number>()
const size = useElementSize(useTemplateRef('root'))
const hasRoomForText = computed(() => size.width >= (props.node === null ? 1080 : 590))

const pieces = useKeyRows<PieceRow>({
  fetch: (range) => call('inside.pieces', { ...props.keyRef, node: props.node, range }),
  idOf: ({ number }) => String(number),
  versionOf: ({ value }) => excerptToText(value),
})
const bytes = useKeyRows<HexRow>({
  fetch: (range) => call('inside.bytes', { ...props.keyRef, node: props.node, range }),
  idOf: ({ offset }) => String(offset),
})
watch(
  () => props.node,
  () => Promise.all([pieces.reset(), bytes.reset()]),
)

const offset = { id: 'offset', title: t('Offset'), width: 72, numeric: true, muted: true }
const pieceColumns: Column<PieceRow>[] = [
  { ...offset, text: (row) => formatCount(row.offset) },
  { id: 'role', title: t('Role'), width: 132, text: ({ role }) => roleNames[role] },
  { id: 'encoding', title: t('Encoding'), width: 76, muted: true, text: ({ encoding }) => encoding ?? '' },
  {
    id: 'size',
    title: t('Bytes'),
    width: 58,
    numeric: true,
    muted: true,
    text: (row) => formatCount(row.bytes),
  },
  {
    id: 'value',
    title: t('Value'),
    width: 70,
    grow: 1,
    searched: true,
    text: ({ value }) => excerptToText(value),
  },
]
const byteColumns: Column<HexRow>[] = [
  { ...offset, text: (row) => formatCount(row.offset) },
  { id: 'hex', title: t('Hex'), width: 360, text: () => '' },
  {
    id: 'text',
    title: t('Text'),
    width: 138,
    muted: true,
    text: (row) =>
      String.fromCharCode(...row.bytes.map(({ value }) => (value < 32 || value > 126 ? 0xb7 : value))),
  },
]

function showBytes(piece: PieceRow): void {
  // One that was chosen by its bytes is in sight already.
  if (piece.number !== chosen.value) byteGrid.value?.reveal(Math.floor(piece.offset / 16))
  chosen.value = piece.number
}

function showPiece(number: number): void {
  chosen.value = number
  pieceGrid.value?.moveTo(number)
}
</script>

<template>
  <div ref="root" class="block-detail" :class="{ stacked: node !== null, wide: hasRoomForText }">
    <DataGrid
      ref="pieceGrid"
      :label="t('Entries')"
      :rows="pieces"
      :columns="pieceColumns"
      @select="showBytes"
    />
    <DataGrid
      ref="byteGrid"
      :label="t('Bytes')"
      :rows="bytes"
      :columns="hasRoomForText ? byteColumns : byteColumns.slice(0, -1)"
    >
      <template #cell-hex="{ row }">
        <MarkedBytes :bytes="row.bytes" :chosen="chosen" @choose="showPiece" @click.stop />
      </template>
    </DataGrid>
  </div>
</template>

<style scoped>
.block-detail {
  display: grid;
  flex: 1;
  grid-template-columns: minmax(0, 1fr) 450px;
  gap: 12px;
  min-width: 0;
  min-height: 0;
}

.wide {
  grid-template-columns: minmax(0, 1fr) 588px;
}

.stacked {
  grid-template: 1fr 1fr / minmax(0, 1fr);
}
</style>
