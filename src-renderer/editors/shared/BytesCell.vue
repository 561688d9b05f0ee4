<script setup lang="ts">
import { t } from '../../../language'
import type { Excerpt } from '../../../src-main/api/common'
import { excerptToText } from '../../ui/bytes'
import { formatSize } from '../../ui/format'

defineProps<{ excerpt: Excerpt }>()
</script>

<template>
  <span v-if="excerpt.length === 0" class="empty">{{ t('empty') }}</span>
  <template v-else>
    <span v-if="excerpt.head.length < excerpt.length" class="size">{{ formatSize(excerpt.length) }}</span>
    <span>{{ excerptToText(excerpt) }}</span>
  </template>
</template>

<style scoped>
.empty {
  color: var(--text-faint);
  font-family: var(--font-ui);
  font-style: italic;
}

.size {
  margin-right: 6px;
  padding: 1px 5px;
  border-radius: 3px;
  background: var(--hover);
  color: var(--text-muted);
  font: 11px var(--font-ui);
}
</style>
