<script setup lang="ts">
import { ChartPie, RefreshCw, TriangleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t, tn } from '../../language'
import { usePreference } from '../api/preferences'
import { useAction } from '../shell/actions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount, formatSize, formatTime } from '../ui/format'
import JobProgress from '../ui/JobProgress.vue'
import SelectInput from '../ui/SelectInput.vue'
import { useMeasurement } from './measurement'
import MemoryLists from './MemoryLists.vue'
import MemoryTotals from './MemoryTotals.vue'

const workspace = useWorkspace()
const layout = useLayout()
const coversAll = usePreference('memory.allDatabases', false)
const measurement = useMeasurement(coversAll)
const { job } = measurement
const report = computed(() => measurement.report)
const problem = computed(() =>
  measurement.failure?.code === 'cancelled' ? undefined : measurement.failure?.message,
)

const scopes = computed(() => [
  { value: false, label: `db${workspace.database.db}` },
  { value: true, label: t('All databases') },
])

useAction({
  id: 'memory.measure',
  title: t('Measure memory again'),
  icon: RefreshCw,
  when: () => layout.page === 'memory' && !job.progress,
  run: measurement.run,
})
</script>

<template>
  <div class="memory-page">
    <div class="toolbar">
      <h1>{{ t('Memory') }}</h1>
      <SelectInput v-model="coversAll" :choices="scopes" :aria-label="t('What to measure')" />
      <template v-if="report && !job.progress">
        <p role="status" :aria-label="t('Total')" :title="`${formatCount(report.memoryBytes)} B`">
          {{
            tn(report.keys, '{size} in {count} key', '{size} in {count} keys', {
              size: formatSize(report.memoryBytes),
            })
          }}
        </p>
        <span class="spacer" />
        <p class="muted truncate" role="status">
          {{
            report.isOutdated
              ? t('Measured at {time}. The store has changed since.', { time: formatTime(report.takenAt)! })
              : workspace.kind === 'server'
                ? t('Measured at {time}. The server estimates large keys from a sample.', {
                    time: formatTime(report.takenAt)!,
                  })
                : t('Measured at {time}', { time: formatTime(report.takenAt)! })
          }}
        </p>
        <NButton
          v-if="workspace.kind !== 'snapshot'"
          size="small"
          :type="report.isOutdated ? 'primary' : 'default'"
          @click="measurement.run"
        >
          {{ t('Measure again') }}
        </NButton>
      </template>
    </div>

    <div v-if="job.progress" class="working">
      <h2>{{ t('Measuring every key…') }}</h2>
      <JobProgress :label="t('Measuring every key…')" v-bind="job.progress" />
      <NButton size="small" @click="job.cancel">{{ t('Cancel') }}</NButton>
    </div>
    <EmptyState
      v-else-if="problem || (measurement.failure && !report)"
      :icon="problem ? TriangleAlert : ChartPie"
      :title="problem ? t('The memory could not be measured') : t('Measuring was cancelled')"
      :problem="!!problem"
    >
      {{ problem }}
      <template #actions>
        <NButton size="small" @click="measurement.run">{{ t('Measure again') }}</NButton>
      </template>
    </EmptyState>
    <EmptyState v-else-if="report?.keys === 0" :icon="ChartPie" :title="t('There are no keys to measure')">
      {{ t('Once there are, this page shows which prefixes, keys and types take the memory.') }}
    </EmptyState>
    <div v-if="report?.keys" v-show="!job.progress && !problem" class="findings">
      <MemoryLists :report="report" :shows-database="coversAll" />
      <MemoryTotals :report="report" :shows-databases="coversAll" />
    </div>
  </div>
</template>

<style scoped>
.memory-page {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.toolbar {
  gap: 12px;
  padding-left: 14px;
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}

.toolbar > .select-input {
  flex: 0 0 132px;
}

h1,
h2 {
  font-size: 14px;
  font-weight: 600;
}

.findings {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 290px;
  min-height: 0;
}

/* Most runs end before this would show. */
.working {
  display: grid;
  gap: 12px;
  width: 340px;
  margin: auto;
  animation: appear 0.2s 0.2s backwards;
  text-align: center;
}

.working > button {
  justify-self: center;
}

@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
