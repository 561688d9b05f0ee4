<script setup lang="ts">
import { computed, shallowRef, watch } from 'vue'
import type { KeyRef, KeyType } from '../../src-main/api/common'
import type { EncodingGauge, EncodingReport } from '../../src-main/api/keys'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import { formatCount } from '../ui/format'
import { elementNames } from './element-names'

const props = defineProps<{ keyRef: KeyRef; type: KeyType; revision: number }>()

const answer = shallowRef<Result<EncodingReport | null>>()
const report = computed(() => (answer.value?.ok ? answer.value.value : null))

watch(
  () => props.revision,
  async () => (answer.value = await call('key.explainEncoding', props.keyRef)),
  { immediate: true },
)

function reading({ measure, used, limit }: EncodingGauge): string {
  const unit = measure === 'count' ? elementNames[props.type][1] : 'B'
  const [amount, most] = [formatCount(used), formatCount(limit)]
  const share = used > limit ? `${amount} ${unit}, past the limit of ${most}` : `${amount} of ${most} ${unit}`
  return measure === 'longest' ? `longest ${share}` : share
}
</script>

<template>
  <section aria-label="Encoding">
    <h3 class="section-title">Encoding</h3>
    <template v-if="report">
      <p>
        <strong>{{ report.name }}</strong>
        <span v-if="report.formerly" class="muted">, formerly {{ report.formerly }}</span>
      </p>
      <p class="prose">{{ report.why }}</p>
      <div v-for="gauge in report.gauges" :key="gauge.measure" class="gauge">
        <p class="reading">{{ reading(gauge) }}</p>
        <div class="bar" :class="{ over: gauge.used > gauge.limit }" aria-hidden="true">
          <div :style="{ width: `${gauge.used >= gauge.limit ? 100 : (100 * gauge.used) / gauge.limit}%` }" />
        </div>
        <p v-if="gauge.setting" class="setting data muted">{{ gauge.setting }}</p>
      </div>
      <p class="prose">{{ report.next }}</p>
    </template>
    <p v-else-if="answer && !answer.ok" class="prose">{{ answer.error.message }}</p>
  </section>
</template>

<style scoped>
h3 {
  margin-bottom: 4px;
}

strong {
  font-size: 15px;
  font-weight: 500;
}

.prose {
  margin-top: 6px;
  color: var(--text-muted);
  font-size: 12px;
}

.gauge,
.gauge + .prose {
  margin-top: 12px;
}

.reading {
  font-variant-numeric: tabular-nums;
}

.bar {
  height: 4px;
  margin: 4px 0;
  overflow: hidden;
  border-radius: 2px;
  background: var(--border);
}

.bar > div {
  min-width: 2px;
  height: 100%;
  background: var(--accent);
}

.over > div {
  background: var(--text-faint);
}

.setting {
  font-size: 11px;
  overflow-wrap: anywhere;
}
</style>
