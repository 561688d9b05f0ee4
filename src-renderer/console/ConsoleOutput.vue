<script setup lang="ts">
import { onActivated, onMounted, onScopeDispose, shallowRef, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { Scrollback } from './scrollback'

const props = defineProps<{ scrollback: Scrollback }>()
defineSlots<{ empty(): unknown }>()

const restMilliseconds = 100

const log = useTemplateRef('log')
const shown = shallowRef({ ...props.scrollback.state })
let isFollowing = true
let lastTop = 0
let drawing: ReturnType<typeof setTimeout> | undefined
let drawnAt = 0

/** A pasted script prints far more often than is worth drawing, and would wait for each drawing. */
function requestDrawing(): void {
  drawing ??= setTimeout(draw, drawnAt + restMilliseconds - performance.now())
}

function draw(): void {
  drawing = undefined
  drawnAt = performance.now()
  shown.value = { ...props.scrollback.state }
}

function follow(): void {
  if (!isFollowing || !log.value) return
  log.value.scrollTop = log.value.scrollHeight
  lastTop = log.value.scrollTop
}

/** Only a move upwards ends the following: more may have been printed since the last move to the end. */
function onScroll(): void {
  const { scrollTop, scrollHeight, clientHeight } = log.value!
  if (scrollHeight - scrollTop - clientHeight < 4) isFollowing = true
  else if (scrollTop < lastTop) isFollowing = false
  lastTop = scrollTop
}

function showEnd(): void {
  isFollowing = true
  follow()
}

const observer = new ResizeObserver(follow)
onMounted(() => observer.observe(log.value!))
onScopeDispose(() => observer.disconnect())
onActivated(showEnd)
watch(() => props.scrollback.state.entries, requestDrawing)
watch(shown, follow, { flush: 'post' })

defineExpose({ showEnd })
</script>

<template>
  <div ref="log" class="output" role="log" tabindex="0" :aria-label="t('Console output')" @scroll="onScroll">
    <slot v-if="shown.entries.length === 0" name="empty" />
    <p v-if="shown.dropped > 0" class="note">
      {{
        tn(
          shown.dropped,
          '{count} older entry is no longer kept.',
          '{count} older entries are no longer kept.',
        )
      }}
    </p>
    <p
      v-for="{ id, kind, text, prompt } in shown.entries"
      :key="id"
      :class="[kind, { data: kind !== 'note' }]"
    >
      <span v-if="prompt" class="prompt">{{ `${prompt} ` }}</span>{{ text }}
    </p>
  </div>
</template>

<style scoped>
.output {
  flex: 1;
  min-height: 0;
  padding: 6px 12px;
  overflow: hidden auto;
}

p {
  min-height: 18px;
  line-height: 18px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.command {
  font-weight: 600;
}

.command:not(:first-child) {
  margin-top: 5px;
}

.prompt {
  color: var(--accent);
  font-weight: 400;
  user-select: none;
}

.error {
  color: var(--warning);
}

.note {
  color: var(--text-muted);
  font-size: 12px;
}
</style>
