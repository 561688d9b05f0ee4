<script setup lang="ts">
import { computed, ref, useId, useTemplateRef } from 'vue'
import { t } from '../../../language'
import { formatCount } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import ScrollThumb from '../../ui/list/ScrollThumb.vue'
import BitCells from './BitCells.vue'
import { bitAt } from './bits'
import { useGridView } from './grid-view'

/** To a screen reader, the grid has one cell: the one under the cursor. */
const props = defineProps<{ cell: number; length: number }>()
const cursor = defineModel<number>('cursor', { required: true })
const emit = defineEmits<{ zoom: [by: number]; seek: [direction: 'next' | 'previous'] }>()

const id = useId()
const readOnly = useReadOnly()
const root = useTemplateRef('root')
const viewport = useTemplateRef('viewport')
const { bits, flip, layout, scroll, rowCount, end, moveTo, handleKey } = useGridView(
  viewport,
  () => props.cell,
  cursor,
)
const { offset: scrolled, range, height } = scroll
const hovered = ref<number | null>(null)

const gutter = computed(() => 20 + 6.7 * formatCount(props.length * 8 + 512).length)
const topOf = (row: number): number => Math.round(row * props.cell - scrolled.value)
/** Labels keep apart by skipping rows or bytes, a power of two of them. */
const strideFor = (room: number, size: number): number => 2 ** Math.max(0, Math.ceil(Math.log2(room / size)))

const labelledRows = computed(() => {
  const stride = strideFor(props.cell < 14 ? 24 : 14, props.cell)
  const rows = Array.from({ length: range.value.count }, (_, nth) => range.value.start + nth)
  return rows.filter((row) => row % stride === 0 && row < rowCount.value)
})
const labelledColumns = computed(() => {
  const stride = props.cell > 20 ? 1 : strideFor(60, props.cell)
  return Array.from({ length: Math.ceil(layout.value.columns / stride) }, (_, nth) => nth * stride)
})

function describe(offset: number): string {
  const isSet = bits.value && bitAt(bits.value, offset)
  const values = { offset: formatCount(offset) }
  if (isSet === undefined) return t('Offset {offset}', values)
  return isSet ? t('Offset {offset}: set', values) : t('Offset {offset}: clear', values)
}

function boxOf(offset: number): Record<string, string> {
  const side = `${props.cell - (props.cell > 10 ? 2 : 1)}px`
  const translate = `${layout.value.leftOf(offset)}px ${topOf(layout.value.rowOf(offset))}px`
  return { translate, width: side, height: side }
}

function offsetUnder({ clientX, clientY }: MouseEvent): number | null {
  const { left, top } = viewport.value!.getBoundingClientRect()
  const offset = layout.value.offsetAt(clientX - left, clientY - top + scrolled.value)
  return offset !== null && offset < end.value ? offset : null
}

function onClick(event: MouseEvent): void {
  const offset = offsetUnder(event)
  if (offset === null) return
  // Squares this small are too easy to miss, so the first click only chooses one.
  if (props.cell > 5 || offset === cursor.value) void flip(offset)
  cursor.value = offset
}

function onKeydown(event: KeyboardEvent): void {
  const commands: Partial<Record<string, () => unknown>> = {
    ' ': () => flip(cursor.value),
    Enter: () => flip(cursor.value),
    '+': () => emit('zoom', 1),
    '=': () => emit('zoom', 1),
    '-': () => emit('zoom', -1),
    n: () => emit('seek', 'next'),
    p: () => emit('seek', 'previous'),
  }
  const command = event.ctrlKey || event.metaKey || event.altKey ? undefined : commands[event.key]
  if (command) moveTo(cursor.value)
  command?.()
  if (command || handleKey(event)) event.preventDefault()
}

function onWheel(event: WheelEvent): void {
  hovered.value = null
  scroll.onWheel(event)
}

defineExpose({ moveTo, focus: () => root.value?.focus() })
</script>

<template>
  <div
    ref="root"
    class="bit-grid"
    role="grid"
    tabindex="0"
    :style="{ '--gutter': `${gutter}px`, '--cell': `${Math.max(cell - 2, 12)}px` }"
    :aria-label="t('Bits')"
    :aria-rowcount="rowCount"
    :aria-colcount="layout.columns"
    :aria-readonly="readOnly"
    :aria-activedescendant="`${id}-${cursor}`"
    @keydown="onKeydown"
    @wheel="onWheel"
  >
    <div class="ruler" :class="{ centred: cell > 20 }" aria-hidden="true">
      <span v-for="column in labelledColumns" :key="column" :style="{ left: `${layout.leftOf(column)}px` }">
        {{ column }}
      </span>
    </div>
    <div class="offsets" aria-hidden="true">
      <span v-for="row in labelledRows" :key="row" :style="{ top: `${topOf(row)}px` }">
        {{ formatCount(row * layout.columns) }}
      </span>
    </div>
    <div
      ref="viewport"
      class="viewport"
      :title="hovered === null ? undefined : describe(hovered)"
      @click="onClick"
      @pointermove="hovered = offsetUnder($event)"
      @pointerleave="hovered = null"
    >
      <BitCells
        v-if="bits"
        :style="{ top: `${topOf(range.start)}px` }"
        :bits="bits"
        :layout="layout"
        :rows="range"
        :end="end"
      />
      <div v-if="hovered !== null" class="ring" :style="boxOf(hovered)" />
      <div role="row" :aria-rowindex="layout.rowOf(cursor) + 1">
        <div
          :id="`${id}-${cursor}`"
          class="ring cursor"
          role="gridcell"
          :style="boxOf(cursor)"
          :aria-colindex="(cursor % layout.columns) + 1"
          :aria-label="describe(cursor)"
        />
      </div>
    </div>
    <ScrollThumb
      v-if="height > 0 && rowCount * cell > height"
      :offset="scrolled"
      :height="height"
      :content-height="rowCount * cell"
      @scroll="scroll.scrollTo"
    />
  </div>
</template>

<style scoped>
.bit-grid {
  position: relative;
  display: grid;
  flex: 1;
  grid-template: '. ruler' 26px 'offsets bits' minmax(0, 1fr) / var(--gutter) minmax(0, 1fr);
  min-height: 0;
  padding-right: 14px;
  overflow: clip;
  outline: none;
  color: var(--text-faint);
  font: 11px/var(--cell) var(--font-data);
  user-select: none;
}

.ruler,
.offsets,
.viewport {
  position: relative;
  overflow: clip;
}

.ruler {
  grid-area: ruler;
}

.ruler span {
  position: absolute;
  bottom: 4px;
  line-height: 1;
}

.centred span {
  width: var(--cell);
  font-size: 10px;
  text-align: center;
}

.offsets {
  grid-area: offsets;
}

.offsets span {
  position: absolute;
  right: 10px;
}

.viewport {
  grid-area: bits;
  overflow-clip-margin: 3px;
}

.viewport > svg,
.ring {
  position: absolute;
}

.ring {
  top: 0;
  border-radius: 2px;
  box-shadow: 0 0 0 1px var(--text-faint);
  pointer-events: none;
}

.cursor {
  box-shadow:
    0 0 0 1px var(--surface),
    0 0 0 2px var(--text-muted);
}

.bit-grid:focus .cursor {
  box-shadow:
    0 0 0 1px var(--surface),
    0 0 0 3px var(--text);
}
</style>
