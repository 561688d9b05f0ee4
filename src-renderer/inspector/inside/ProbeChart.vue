<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../../language'
import type { TableOverview } from '../../../src-main/api/inside'
import { formatCount } from '../../ui/format'
import MeterBar from '../../ui/MeterBar.vue'

const props = defineProps<{ table: TableOverview }>()
const surveyed = computed(() => props.table.probeCounts.reduce((sum, count) => sum + count, 0))
</script>

<template>
  <h3 class="section-title">{{ t('Probes per look-up') }}</h3>
  <table :aria-label="t('Probes per look-up')">
    <tbody>
      <tr v-for="(count, nth) in table.probeCounts" :key="nth">
        <th scope="row" class="muted">{{ nth + 1 }}{{ nth === table.probeCounts.length - 1 ? '+' : '' }}</th>
        <td class="bar"><MeterBar :share="count / Math.max(surveyed, 1)" /></td>
        <td class="number">{{ formatCount(count) }}</td>
      </tr>
    </tbody>
  </table>
  <p class="muted">
    {{
      t('{mean} on average, and {most} at most.', {
        mean: table.meanProbes.toFixed(2),
        most: table.mostProbes,
      })
    }}
    <template v-if="surveyed < table.entries">
      {{ t('Counted for the first {count} entries.', { count: formatCount(surveyed) }) }}
    </template>
  </p>
</template>

<style scoped>
h3 {
  margin-top: 8px;
}

table,
p {
  font-size: 12px;
}

table {
  border-collapse: collapse;
  line-height: 16px;
  white-space: nowrap;
}

th {
  font-weight: 400;
  text-align: left;
}

.bar {
  width: 100%;
  padding: 0 10px;
}
</style>
