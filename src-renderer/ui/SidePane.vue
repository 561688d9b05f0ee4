<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import { clamp } from './clamp'
import { followDrag } from './drag'

/** A pane at one side of a flex row. Its inner edge can be dragged, and its width is remembered by `label`. */
const props = defineProps<{
  label: string
  side: 'left' | 'right'
  initial: number
  min: number
  max: number
}>()

const storageKey = `pane-width:${props.label}`
const width = ref(clamp(Number(localStorage.getItem(storageKey)) || props.initial, props.min, props.max))
const pane = useTemplateRef('pane')

function resize(to: number): void {
  width.value = clamp(Math.round(to), props.min, props.max)
  localStorage.setItem(storageKey, String(width.value))
}

/** Starts from the width on screen, which a small window may have squeezed. */
function edgeMover(): (moved: { x: number }) => void {
  const from = pane.value!.offsetWidth
  return ({ x }) => resize(props.side === 'left' ? from + x : from - x)
}
</script>

<template>
  <section
    ref="pane"
    class="side-pane"
    :class="side"
    :style="{ width: `${width}px`, minWidth: `${min}px` }"
    :aria-label="label"
  >
    <slot />
    <div
      class="edge"
      role="separator"
      tabindex="0"
      aria-orientation="vertical"
      :aria-label="`Resize ${label}`"
      :aria-valuenow="width"
      :aria-valuemin="min"
      :aria-valuemax="max"
      @pointerdown.left="followDrag($event, edgeMover())"
      @dblclick="resize(initial)"
      @keydown.left.prevent="edgeMover()({ x: -16 })"
      @keydown.right.prevent="edgeMover()({ x: 16 })"
    />
  </section>
</template>

<style scoped>
.side-pane {
  position: relative;
  display: flex;
  flex-direction: column;
  min-height: 0;
  background: var(--panel);
}

.left {
  border-right: 1px solid var(--border);
}

/* In a small window this side gives way first, so that opening it moves nothing on the left. */
.right {
  flex-shrink: 1000;
  border-left: 1px solid var(--border);
}

.edge {
  position: absolute;
  z-index: 5;
  inset-block: 0;
  width: 7px;
  border-inline: 2px solid transparent;
  background-clip: padding-box;
  outline: none;
  cursor: col-resize;
  transition: background-color 0.1s 0.1s;
}

.left > .edge {
  right: -4px;
}

.right > .edge {
  left: -4px;
}

.edge:is(:hover, :active, :focus-visible) {
  background-color: var(--accent);
}
</style>
