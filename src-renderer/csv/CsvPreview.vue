<script setup lang="ts">
import { t } from '../../language'
import type { CsvSample } from '../../src-main/api/csv'

/** `used` are the columns that will be imported. */
defineProps<{ sample: CsvSample; used: number[] }>()
</script>

<template>
  <div class="csv-preview" tabindex="0">
    <table :aria-label="t('First rows')">
      <thead>
        <tr>
          <th class="number">{{ t('Line') }}</th>
          <th v-for="(title, at) in sample.titles" :key="at" :class="{ used: used.includes(at) }">
            {{ title }}
          </th>
        </tr>
      </thead>
      <tbody class="data">
        <tr v-for="{ line, cells } in sample.rows" :key="line">
          <td class="number">{{ line }}</td>
          <td v-for="(_, at) in sample.titles" :key="at" :class="{ used: used.includes(at) }">
            {{ cells[at] }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.csv-preview {
  flex: none;
  overflow-x: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

table {
  min-width: 100%;
  border-collapse: collapse;
  color: var(--text-faint);
}

th,
td {
  max-width: 260px;
  height: 24px;
  padding: 0 10px;
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

th {
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
  font-weight: 500;
  text-align: left;
}

.number {
  width: 48px;
  text-align: right;
}

.used {
  color: var(--text);
}

th.used {
  box-shadow: inset 0 -2px var(--accent);
}
</style>
