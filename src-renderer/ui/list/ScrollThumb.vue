<script setup lang="ts">
import { computed } from 'vue'
import { followDrag } from '../drag'

/** A vertical scroll bar for content of any length: the thumb's travel is scaled to it. */
const props = defineProps<{ offset: number; height: number; contentHeight: number }>()
const emit = defineEmits<{ scroll: [offset: number] }>()

const length = computed(() => Math.max(28, props.height ** 2 / props.contentHeight))
/** Pixels of content for each pixel that the thumb moves. */
const scale = computed(() => (props.contentHeight - props.height) / Math.max(1, props.height - length.value))

function grab(event: PointerEvent): void {
  const onTrack = event.target === event.currentTarget
  const from = onTrack ? (event.offsetY - length.value / 2) * scale.value : props.offset
  emit('scroll', from)
  followDrag(event, ({ y }) => emit('scroll', from + y * scale.value))
}
</script>

<template>
  <div class="scroll-track" aria-hidden="true" :style="{ height: `${height}px` }" @pointerdown.left="grab">
    <div class="scroll-thumb" :style="{ height: `${length}px`, translate: `0 ${offset / scale}px` }" />
  </div>
</template>

<style scoped>
.scroll-track {
  position: absolute;
  right: 1px;
  bottom: 0;
  width: 11px;
  overflow: clip;
}

.scroll-thumb {
  border: solid transparent;
  border-width: 2px 3px 2px 2px;
  border-radius: 6px;
  background: var(--border-strong) padding-box;
}

.scroll-track:is(:hover, :active) .scroll-thumb {
  background-color: var(--text-faint);
}
</style>
