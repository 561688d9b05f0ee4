<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../../language'
import { formatCount, formatShortCount } from '../../ui/format'

/** Empty registers are left out: in a sparse HyperLogLog they would dwarf the rest. */
const props = defineProps<{ histogram: number[] }>()

const fewestBars = 12

const bars = computed(() =>
  Array.from({ length: Math.max(fewestBars, props.histogram.length - 1) }, (_, nth) => {
    const [value, count] = [nth + 1, props.histogram[nth + 1] ?? 0]
    const label = tn(count, '{count} register holds {value}', '{count} registers hold {value}', { value })
    return { value, count, label }
  }),
)
const tallest = computed(() => Math.max(1, ...bars.value.map(({ count }) => count)))
</script>

<template>
  <ol class="register-histogram" :aria-label="t('Registers by value')">
    <li v-for="{ value, count, label } in bars" :key="value" :title="label" :aria-label="label">
      <div class="column" aria-hidden="true">
        <span v-if="count" class="count">{{
          bars.length > 14 ? formatShortCount(count) : formatCount(count)
        }}</span>
        <div v-if="count" class="bar" :style="{ '--share': count / tallest }" />
      </div>
      <span aria-hidden="true">{{ value }}</span>
    </li>
  </ol>
</template>

<style scoped>
.register-histogram {
  display: flex;
  flex: 1;
  min-height: 120px;
  max-height: 380px;
  margin: 0;
  padding: 0;
  color: var(--text-muted);
  font-size: 11px;
  font-variant-numeric: tabular-nums;
  text-align: center;
}

li,
.column {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}

.column {
  position: relative;
  align-items: center;
  justify-content: flex-end;
  margin-bottom: 3px;
  border-bottom: 1px solid var(--border-strong);
}

.count {
  font-size: 10px;
  line-height: 16px;
  white-space: nowrap;
}

.bar {
  flex: 0 0 max(1px, var(--share) * (100% - 16px));
  width: 80%;
  border-radius: 2px 2px 0 0;
  background: var(--accent);
  opacity: 0.75;
  transition: flex-basis 0.2s;
}

li:hover .bar {
  opacity: 1;
}
</style>
