<script setup lang="ts">
import { t } from '../../language'
import type { ShownType } from '../../src-main/api/common'
import type { Tally } from '../../src-main/api/memory'
import { formatCount, formatSize } from '../ui/format'
import TypeBadge from '../ui/TypeBadge.vue'

/** A bar chart that is also a table: each row is filled as far as its share of `whole`, in bytes. */
defineProps<{
  title: string
  rows: (Tally & { name?: string; type?: ShownType; isDetail?: boolean })[]
  whole: number
}>()
</script>

<template>
  <div class="tally-table">
    <table :aria-label="title">
      <thead>
        <tr class="section-title">
          <th scope="col">{{ title }}</th>
          <th scope="col" class="number">{{ t('Keys') }}</th>
          <th scope="col" class="number">{{ t('Memory') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="(row, nth) in rows"
          :key="nth"
          :class="{ typed: row.type, detail: row.isDetail, muted: row.isDetail || row.keys === 0 }"
          :style="{
            '--share': row.isDetail || row.keys === 0 ? '0' : `max(2px, ${(100 * row.memoryBytes) / whole}%)`,
          }"
        >
          <th scope="row"><TypeBadge v-if="row.type" :type="row.type" />{{ row.name }}</th>
          <td class="number">{{ formatCount(row.keys) }}</td>
          <td class="number">{{ formatSize(row.memoryBytes) }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.tally-table {
  padding: 10px 14px 12px;
}

table {
  width: 100%;
  border-collapse: collapse;
  font-size: 12px;
}

th {
  padding: 0;
  font-weight: inherit;
}

th:first-child {
  width: 100%;
  text-align: left;
}

.number {
  padding: 0 0 0 12px;
  white-space: nowrap;
}

thead tr {
  height: 22px;
}

tbody tr {
  height: 24px;
  background: linear-gradient(var(--accent) 0 0) bottom left / var(--share) 3px no-repeat;
}

tbody .typed {
  height: 28px;
}

tbody .detail {
  height: 20px;
}

.detail th {
  padding-left: 6px;
}
</style>
