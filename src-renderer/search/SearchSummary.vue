<script setup lang="ts">
import { NProgress } from 'naive-ui'
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { SearchTally } from '../../src-main/api/search'

/** `fraction` is set while the search runs. */
const props = defineProps<{ matches: number; tally: SearchTally; fraction?: number }>()

const facts = computed(() => {
  const { searched, matching, crowded, mostPerKey, opaque, unreadable } = props.tally
  return [
    tn(props.matches, '{count} match', '{count} matches'),
    tn(matching, '{count} matching key', '{count} matching keys'),
    tn(searched, '{count} key searched', '{count} keys searched'),
    crowded > 0 &&
      tn(
        crowded,
        '{count} key shows only its first {most} matches',
        '{count} keys show only their first {most} matches',
        {
          most: mostPerKey,
        },
      ),
    unreadable > 0 && tn(unreadable, '{count} key could not be read', '{count} keys could not be read'),
    opaque > 0 && tn(opaque, '{count} key of another type skipped', '{count} keys of other types skipped'),
  ].filter(Boolean)
})
</script>

<template>
  <div class="search-summary muted">
    <span
      class="truncate"
      role="status"
      :aria-busy="fraction !== undefined"
      :aria-label="t('Search summary')"
      >{{ facts.join(' · ') }}</span
    >
    <NProgress
      v-if="fraction !== undefined"
      :percentage="Math.round(fraction * 100)"
      :show-indicator="false"
      :height="4"
      :aria-label="t('Searching…')"
    />
  </div>
</template>

<style scoped>
.search-summary {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
  height: 28px;
  padding: 0 12px;
  border-top: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.n-progress {
  flex: 0 0 160px;
}
</style>
