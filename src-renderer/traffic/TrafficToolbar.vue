<script setup lang="ts">
import { ArrowDownToLine, Eraser, Pause, Play } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t, tn } from '../../language'
import SearchInput from '../ui/SearchInput.vue'
import IconButton from '../ui/IconButton.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import type { Traffic } from './traffic'

/** `count` words the number of rows. */
const props = defineProps<{
  traffic: Traffic<unknown>
  filterLabel: string
  count: (rows: number) => string
}>()
defineSlots<{ default?(): unknown }>()

const { state, rows, clear } = props.traffic
const tally = computed(() => {
  const kept = props.count(rows.page?.total ?? 0)
  if (state.skipped === 0) return kept
  return `${kept} · ${tn(state.skipped, '{count} skipped', '{count} skipped')}`
})
</script>

<template>
  <div class="toolbar">
    <NButton
      size="small"
      class="pause"
      :type="state.isPaused ? 'primary' : 'default'"
      @click="state.isPaused = !state.isPaused"
    >
      <template #icon
        ><component :is="state.isPaused ? Play : Pause" :size="13" aria-hidden="true"
      /></template>
      {{ state.isPaused ? t('Resume') : t('Pause') }}
    </NButton>
    <slot />
    <SearchInput v-model="state.filter" :label="filterLabel" />
    <span class="spacer" />
    <span
      class="tally muted number truncate"
      role="status"
      aria-live="off"
      :aria-label="t('Row count')"
      :title="t('Only the latest rows are kept. A filter keeps the others out.')"
      >{{ tally }}</span
    >
    <IconButton
      :icon="ArrowDownToLine"
      :label="t('Follow the newest')"
      :aria-pressed="state.isFollowing"
      @click="state.isFollowing = !state.isFollowing"
    />
    <IconButton :icon="Eraser" :label="t('Clear')" @click="clear" />
  </div>
  <NoticeBar v-if="state.problem || state.refusal">{{ state.problem || state.refusal }}</NoticeBar>
</template>

<style scoped>
.pause {
  flex: none;
  min-width: 86px;
}

.toolbar > :deep(.search-input) {
  min-width: 155px;
}

.tally {
  font-size: 12px;
}
</style>
