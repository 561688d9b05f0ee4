<script setup lang="ts">
import { computed, ref, useTemplateRef } from 'vue'
import { t } from '../../language'
import { usePreference } from '../api/preferences'
import { clamp } from './clamp'
import { followDrag } from './drag'

/** A pane at one side of a flex box. Its inner edge can be dragged, and its size is remembered by `name`. */
const props = defineProps<{
  name: string
  label: string
  side: 'left' | 'right' | 'bottom'
  initial: number
  min: number
  max: number
}>()

const isUpright = props.side !== 'bottom'
const remembered = usePreference(`layout.size.${props.name}`, props.initial)
/** The size while the edge is held, which is not worth saving yet. */
const dragged = ref<number>()
const size = computed(() => clamp(Math.round(dragged.value ?? remembered.value), props.min, props.max))
const style = computed(() =>
  isUpright
    ? { width: `${size.value}px`, minWidth: `${props.min}px` }
    : { height: `${size.value}px`, minHeight: `${props.min}px` },
)
const pane = useTemplateRef('pane')

/** Starts from the size on screen, which a small window may have squeezed. */
function edgeMover(): (moved: { x: number; y: number }) => void {
  const from = isUpright ? pane.value!.offsetWidth : pane.value!.offsetHeight
  return ({ x, y }) => (dragged.value = from + { left: x, right: -x, bottom: -y }[props.side])
}

function release(): void {
  remembered.value = size.value
  dragged.value = undefined
}

function nudge(x: number, y: number): void {
  edgeMover()({ x, y })
  release()
}
</script>

<template>
  <section ref="pane" class="side-pane" :class="side" :style="style" :aria-label="label">
    <slot />
    <div
      class="edge"
      role="separator"
      tabindex="0"
      :aria-orientation="isUpright ? 'vertical' : 'horizontal'"
      :aria-label="t('Resize {pane}', { pane: label })"
      :aria-valuenow="size"
      :aria-valuemin="min"
      :aria-valuemax="max"
      @pointerdown.left="followDrag($event, edgeMover())"
      @lostpointercapture="release"
      @dblclick="remembered = initial"
      @keydown.left.prevent="nudge(-16, 0)"
      @keydown.right.prevent="nudge(16, 0)"
      @keydown.up.prevent="nudge(0, -16)"
      @keydown.down.prevent="nudge(0, 16)"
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

.bottom {
  background: var(--surface);
}

.edge {
  position: absolute;
  z-index: 5;
  border: 2px solid transparent;
  background-clip: padding-box;
  outline: none;
  transition: background-color 0.1s 0.1s;
}

:is(.left, .right) > .edge {
  inset-block: 0;
  width: 7px;
  border-block: 0;
  cursor: col-resize;
}

.left > .edge {
  right: -4px;
}

.right > .edge {
  left: -4px;
}

.bottom > .edge {
  inset: -4px 0 auto;
  height: 7px;
  border-inline: 0;
  cursor: row-resize;
}

.edge:is(:hover, :active, :focus-visible) {
  background-color: var(--accent);
}
</style>
