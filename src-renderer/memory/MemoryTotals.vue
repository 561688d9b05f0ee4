<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../language'
import type { ExpirySpan, MemoryReport } from '../../src-main/api/memory'
import { useWorkspace } from '../shell/workspace'
import TallyTable from './TallyTable.vue'

const props = defineProps<{ report: MemoryReport; showsDatabases: boolean }>()

const { kind } = useWorkspace()
const spanNames: Record<ExpirySpan, string> = {
  passed: t('Already expired'),
  minute: t('Under 1 minute'),
  hour: t('1 minute to 1 hour'),
  day: t('1 hour to 1 day'),
  week: t('1 to 7 days'),
  month: t('7 to 30 days'),
  later: t('30 days or more'),
  never: t('No expiry'),
}

const encodings = computed(() =>
  props.report.types.flatMap(({ type, encodings, ...tally }) => [
    { type, ...tally },
    ...encodings.map(({ encoding, ...each }) => ({ name: encoding, isDetail: true, ...each })),
  ]),
)
const expiries = computed(() =>
  props.report.expiries
    .filter(({ span, keys }) => span !== 'passed' || keys > 0)
    .map(({ span, ...tally }) => ({ name: spanNames[span], ...tally })),
)
const databases = computed(() =>
  props.report.databases.map(({ db, ...tally }) => ({ name: `db${db}`, ...tally })),
)
</script>

<template>
  <div class="memory-totals" role="group" tabindex="0" :aria-label="t('Totals')">
    <TallyTable :title="t('Type and encoding')" :rows="encodings" :whole="report.memoryBytes" />
    <TallyTable
      :title="kind === 'snapshot' ? t('Time to live when saved') : t('Time to live')"
      :rows="expiries"
      :whole="report.memoryBytes"
    />
    <TallyTable v-if="showsDatabases" :title="t('Database')" :rows="databases" :whole="report.memoryBytes" />
  </div>
</template>

<style scoped>
.memory-totals {
  overflow-y: auto;
  border-left: 1px solid var(--border);
  background: var(--panel);
}

.memory-totals > * + * {
  border-top: 1px solid var(--border);
}
</style>
