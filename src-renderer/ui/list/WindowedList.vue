<script setup lang="ts" generic="Row">
import { computed, ref, useId, useTemplateRef, watch, type HTMLAttributes } from 'vue'
import { createFlasher } from './flash'
import { rowsToShift } from './hold-in-place'
import { useListCursor } from './list-cursor'
import type { RowSlot } from './list-row'
import { rowHeight, useListScroll } from './list-scroll'
import type { PagedRows, PlacedRow } from './paged-rows'
import ScrollThumb from './ScrollThumb.vue'
import WindowedRow from './WindowedRow.vue'

/**
 * A list of any length that renders only the rows on screen. Give it a `role` and an `aria-label`. It keeps
 * the focus itself, so further keys can be handled with `@keydown.self`.
 */
defineOptions({ inheritAttrs: false })
const props = defineProps<{
  rows: PagedRows<Row>
  /** A row's role and what goes with it, such as `aria-level`. */
  rowAttributes: (row: Row, index: number) => HTMLAttributes
  /** What type-ahead matches, among the rows that are loaded. */
  labelOf: (row: Row, index: number) => string
  /** Takes over type-ahead, for the whole list: the index of the next row from `from` that starts so. */
  search?: (prefix: string, from: number) => Promise<number | null>
  /** The id of a row to hold in place above all others, such as one being edited. */
  pinned?: string
  /** Below this width in pixels the list scrolls sideways. */
  minWidth?: number
}>()
/** The id of the selected row. Setting it does not scroll; `moveTo` does. */
const selected = defineModel<string | null>('selected', { default: null })
const emit = defineEmits<{
  /** The user selected a row, by any means. */
  select: [row: Row, index: number]
  rowClick: [row: Row, index: number, event: MouseEvent]
  /** Enter on the selected row. */
  activate: [row: Row, index: number]
}>()
const slots = defineSlots<{
  default: RowSlot<Row>
  header?(): unknown
  /** Drawn over the rows. `topOf` is null for a row that is not on screen. */
  overlay?(props: { topOf: (id: string) => number | null; height: number }): unknown
}>()

const listId = useId()
const root = useTemplateRef('root')
const viewport = useTemplateRef('viewport')
const total = computed(() => props.rows.page?.total ?? 0)
const scroll = useListScroll(viewport, () => total.value)
const { offset, height, range } = scroll
const cursor = useListCursor({
  rows: () => props.rows,
  scroll,
  selected,
  onSelect: ({ row, index }: PlacedRow<Row>) => emit('select', row, index),
  search: (prefix, from) => (props.search ?? searchLoadedRows)(prefix, from),
})
const hovered = ref<string>()

const lines = computed(() => {
  const { page } = props.rows
  if (!page) return []
  const { start, count } = range.value
  return Array.from({ length: Math.max(0, Math.min(count, page.total - start)) }, (_, nth) => {
    const index = start + nth
    return { index, id: page.ids[index - page.start], row: page.rows[index - page.start] as Row }
  })
})

const activeDescendant = computed(() => {
  const line = lines.value.find(({ id }) => id === selected.value)
  return line && elementId(line.index)
})

function elementId(index: number): string {
  return `${listId}-${index}`
}

function topOf(id: string): number | null {
  const top = (props.rows.find(id)?.index ?? NaN) * rowHeight - offset.value
  return top > -rowHeight && top < height.value ? top : null
}

function searchLoadedRows(prefix: string, from: number): number | null {
  const { start = 0, rows = [] } = props.rows.page ?? {}
  const matches = rows.flatMap((row, at) =>
    props
      .labelOf(row, start + at)
      .toLowerCase()
      .startsWith(prefix.toLowerCase())
      ? [start + at]
      : [],
  )
  return matches.find((index) => index >= from) ?? matches[0] ?? null
}

function onKeydown(event: KeyboardEvent): void {
  const current = cursor.current.value
  if (event.key === 'Enter' && current) emit('activate', current.row, current.index)
  else if (!cursor.handleKey(event)) return
  event.preventDefault()
}

function onClick(row: Row, index: number, event: MouseEvent): void {
  cursor.moveTo(index)
  emit('rowClick', row, index, event)
}

// Both are synchronous, so that the next fetch already asks for the shifted range.
watch(range, (visible) => props.rows.show(visible), { flush: 'sync' })
watch(
  () => props.rows.page,
  (page, before) => {
    if (!page || page.query !== before?.query) return scroll.scrollTo(0)
    const first = range.value.start - before.start
    const onScreen = first < 0 ? [] : before.ids.slice(first, first + range.value.count)
    const watched = [props.pinned, hovered.value].filter(
      (id): id is string => id !== undefined && onScreen.includes(id),
    )
    // At the very top, new rows are let in unless the user is busy with one.
    const shift = rowsToShift(before, page, offset.value > 0 ? [...watched, ...onScreen] : watched)
    scroll.scrollTo(offset.value + shift * rowHeight)
  },
  { flush: 'sync' },
)

const flash = createFlasher()
watch(
  () => props.rows.page,
  (page) => {
    const changed = lines.value.filter(({ id }) => id !== undefined && page?.changed.has(id))
    flash(changed.flatMap(({ index }) => document.getElementById(elementId(index)) ?? []))
  },
  { flush: 'post' },
)

defineExpose({
  focus: () => root.value?.focus({ preventScroll: true }),
  moveTo: cursor.moveTo,
  reveal: scroll.reveal,
  /** Whether the last row is on screen, for following a tail. */
  isAtEnd: () => offset.value + height.value >= (total.value - 1) * rowHeight,
})
</script>

<template>
  <div
    class="windowed-list"
    :class="$attrs.class"
    :style="{ '--row-height': `${rowHeight}px` }"
    @wheel="scroll.onWheel"
  >
    <div class="sideways">
      <div
        ref="root"
        tabindex="0"
        :style="{ minWidth: `${minWidth ?? 0}px` }"
        :aria-activedescendant="activeDescendant"
        :aria-busy="!rows.page && !rows.failure"
        v-bind="{ ...$attrs, class: 'list' }"
        @keydown.self="onKeydown"
      >
        <slot name="header" />
        <div ref="viewport" class="viewport">
          <div
            class="lines"
            :style="{ top: `${Math.round(range.start * rowHeight - offset)}px` }"
            @pointerleave="hovered = undefined"
          >
            <template v-for="{ id, row, index } in lines" :key="id ?? index">
              <div v-if="id === undefined" class="list-row unloaded" aria-hidden="true" />
              <WindowedRow
                v-else
                :id="elementId(index)"
                :row-id="id"
                :row="row"
                :index="index"
                :selected="id === selected"
                :attributes-of="rowAttributes"
                :draw="slots.default"
                @point="hovered = id"
                @click="onClick(row, index, $event)"
              />
            </template>
          </div>
          <slot name="overlay" :top-of="topOf" :height="height" />
        </div>
      </div>
    </div>
    <ScrollThumb
      v-if="height > 0 && total * rowHeight > height"
      :offset="offset"
      :height="height"
      :content-height="total * rowHeight"
      @scroll="scroll.scrollTo"
    />
  </div>
</template>

<style scoped>
.windowed-list {
  position: relative;
  flex: 1;
  min-width: 0;
  min-height: 0;
}

.sideways {
  position: absolute;
  inset: 0;
  overflow: auto hidden;
}

.list {
  display: flex;
  flex-direction: column;
  height: 100%;
}

/* Unlike `hidden`, `clip` cannot be scrolled by the browser when something in it takes the focus. */
.viewport {
  position: relative;
  flex: 1;
  overflow: clip;
}

.lines {
  position: absolute;
  inset-inline: 0;
}

.list-row {
  display: flex;
  align-items: center;
  height: var(--row-height);
  cursor: default;
  user-select: none;
}

.list-row:hover {
  background-color: var(--hover);
}

.list-row[aria-selected='true'] {
  background-color: var(--accent-soft);
}

/* The selected row shows the focus, if it is on screen. */
.list[aria-activedescendant] {
  outline: none;
}

.list:focus-visible .list-row.current {
  box-shadow: inset 2px 0 var(--accent);
}

.unloaded::before {
  content: '';
  width: 35%;
  height: 8px;
  margin-left: 12px;
  border-radius: 4px;
  background: var(--hover);
}
</style>
