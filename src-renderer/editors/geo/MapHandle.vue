<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import type { Position } from '../../../src-main/api/editors/geo'
import { followDrag } from '../../ui/drag'
import { useCamera } from './camera'

/** Something on the map that can be dragged. Where it is, is up to its owner. */
const props = defineProps<{ position: Position; fixed?: boolean }>()
const emit = defineEmits<{ drag: [to: Position]; drop: [at: Position]; cancel: [] }>()

/** A hand that only clicks moves a little too. */
const slack = 4
const camera = useCamera()
const point = computed(() => camera.pointOf(props.position))
const dragged = shallowRef<Position | null>(null)

function grab(event: PointerEvent): void {
  const [left, top] = point.value
  followDrag(event, ({ x, y }) => {
    if (!dragged.value && Math.hypot(x, y) < slack) return
    dragged.value = camera.positionAt([left + x, top + y])
    emit('drag', dragged.value)
  })
}

function release(isDropped: boolean): void {
  if (dragged.value && isDropped) emit('drop', dragged.value)
  else if (dragged.value) emit('cancel')
  dragged.value = null
}
</script>

<template>
  <g
    :class="fixed ? 'fixed' : 'movable'"
    :transform="`translate(${point})`"
    @pointerdown.left="grab"
    @pointerup="release(true)"
    @pointercancel="release(false)"
    @touchstart.stop.passive
    @click.stop
    @dblclick.stop
  >
    <circle r="11" fill="transparent" />
    <slot />
  </g>
</template>

<style scoped>
.fixed {
  pointer-events: none;
}

.movable {
  cursor: move;
  touch-action: none;
}
</style>
