<script setup lang="ts">
import { computed } from 'vue'
import type { MarkedExcerpt } from '../../src-main/api/search'
import { bytesToText } from '../ui/bytes'

const props = defineProps<{ excerpt: MarkedExcerpt }>()

/** Plain and matching text in turn. */
const parts = computed(() => {
  const { bytes, marks } = props.excerpt
  return [0, ...marks].map((from, at) => bytesToText(bytes.subarray(from, marks[at])))
})
</script>

<template>
  <span v-if="excerpt.isCutBefore" class="muted">…</span>
  <component :is="at % 2 ? 'mark' : 'span'" v-for="(part, at) in parts" :key="at">{{ part }}</component>
  <span v-if="excerpt.isCutAfter" class="muted">…</span>
</template>

<style scoped>
mark {
  border-radius: 2px;
  background: var(--flash);
  color: inherit;
  font-weight: 600;
}
</style>
