<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { HistoryStatus } from '../../src-main/api/history'
import { formatSize } from '../ui/format'
import { useHistory } from './history'
import { showTime } from './wording'

const { status, shown } = defineProps<{ status: HistoryStatus; shown: number }>()

const history = useHistory()
const budgets = [4, 16, 64, 256, 1024]
const extent = computed(() =>
  tn(shown, '{count} change since {time}', '{count} changes since {time}', { time: showTime(status.since) }),
)
</script>

<template>
  <div class="footer muted">
    <span v-if="status.isPaused" class="paused" role="status">
      {{ tn(status.missed, 'Paused: {count} change not recorded', 'Paused: {count} changes not recorded') }}
    </span>
    <span class="truncate">{{ extent }}</span>
    <span v-if="status.dropped > 0" class="truncate">
      {{ tn(status.dropped, '{count} older change was dropped', '{count} older changes were dropped') }}
    </span>
    <span class="spacer" />
    <span class="budget">
      <span class="number">{{ formatSize(status.usedBytes) }} /</span>
      <select
        v-model="history.budgetMegabytes"
        :aria-label="t('Memory for history')"
        :title="t('Memory for history')"
      >
        <option v-for="megabytes in budgets" :key="megabytes" :value="megabytes">
          {{ formatSize(megabytes * 2 ** 20) }}
        </option>
      </select>
    </span>
  </div>
</template>

<style scoped>
.footer {
  display: flex;
  flex: none;
  align-items: center;
  gap: 14px;
  height: 24px;
  padding: 0 6px 0 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}

.paused {
  flex: none;
  color: var(--warning);
  font-weight: 600;
}

.budget {
  flex: none;
}

select {
  border: 0;
  background: var(--surface);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
</style>
