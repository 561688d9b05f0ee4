<script setup lang="ts" generic="Row">
import { ref, type HTMLAttributes } from 'vue'
import type { RowSlot } from './list-row'

/**
 * One row of a `WindowedList`. The list's slot comes as the prop `draw`, because a slot that was passed on would
 * have every row drawn again in each frame of a scroll.
 */
const props = defineProps<{
  rowId: string
  row: Row
  index: number
  selected: boolean
  attributesOf: (row: Row, index: number) => HTMLAttributes
  draw: RowSlot<Row>
}>()
const emit = defineEmits<{ point: []; click: [event: MouseEvent] }>()

const pointed = ref(false)

function Content(): unknown {
  const { rowId: id, row, index, selected } = props
  return props.draw({ id, row, index, selected, pointed: pointed.value })
}

function onPointerEnter(): void {
  pointed.value = true
  emit('point')
}
</script>

<template>
  <div
    class="list-row"
    :class="{ current: selected }"
    :aria-selected="selected"
    v-bind="attributesOf(row, index)"
    @pointerenter="onPointerEnter"
    @pointerleave="pointed = false"
    @click="emit('click', $event)"
  >
    <Content />
  </div>
</template>
