<script setup lang="ts">
import { t } from '../../language'
import type { Excerpt } from '../../src-main/api/common'
import type { ElementRow } from '../../src-main/api/history'
import { bytesToLines } from '../ui/bytes'
import { formatSize } from '../ui/format'
import { showSide, wordForSide } from './wording'

/** One element's two values, side by side. */
defineProps<{ element: ElementRow }>()

const sides = [
  { id: 'before', title: t('Before') },
  { id: 'after', title: t('After') },
] as const

const toLines = ({ head }: Excerpt): string => bytesToLines(head)

function noteOf(side: Excerpt | null): string {
  if (!side || side.head.length === side.length) return ''
  return t('first {shown} of {size}', { shown: formatSize(side.head.length), size: formatSize(side.length) })
}
</script>

<template>
  <div class="before-after">
    <div v-for="{ id, title } in sides" :key="id" class="side">
      <p class="truncate">
        <span class="section-title">{{ title }}</span><span class="note muted" :title="noteOf(element[id])">{{
          noteOf(element[id])
        }}</span>
      </p>
      <div
        class="text"
        :class="wordForSide(element, element[id]) ? 'muted' : 'data'"
        role="group"
        :aria-label="title"
        tabindex="0"
      >
        {{ showSide(element, element[id], toLines) }}
      </div>
    </div>
  </div>
</template>

<style scoped>
.before-after {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / repeat(2, minmax(0, 1fr));
  gap: 8px;
  min-height: 54px;
}

.side {
  display: flex;
  flex-direction: column;
  gap: 2px;
}

.side > p {
  flex: none;
}

.note {
  margin-left: 8px;
  font-size: 11px;
}

.text {
  flex: 1;
  max-height: 50vh;
  padding: 5px 8px;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--hover);
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}
</style>
