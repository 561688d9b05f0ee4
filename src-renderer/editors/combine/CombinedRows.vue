<script setup lang="ts">
import { t, tn } from '../../../language'
import type { CombinationPreview } from '../../../src-main/api/editors/combine'
import BytesCell from '../shared/BytesCell.vue'
import { identityOf } from '../shared/cells'
import type { Plan } from '../shared/plan'
import PlanSummary from '../shared/PlanSummary.vue'
import { formatScore } from '../zset/score'

defineProps<{ plan: Plan<CombinationPreview>; prompt: string }>()

function noteOn({ count, rows, changedMeanwhile }: CombinationPreview): string {
  if (changedMeanwhile) return t('A key was written during the count, which may be a little off.')
  if (count === 0) return t('The result is empty. Storing it over a key would delete that key.')
  if (count === rows.length) return t('Nothing has been written.')
  const values = { shown: rows.length }
  return rows[0]!.score === null
    ? t('{shown} of them are shown.', values)
    : t('The {shown} with the highest scores are shown.', values)
}
</script>

<template>
  <div class="combined-rows">
    <PlanSummary v-slot="{ answer }" :plan="plan" :prompt="prompt">
      <strong>{{ tn(answer.count, '{count} member', '{count} members') }}</strong>
      <span class="muted">{{ noteOn(answer) }}</span>
    </PlanSummary>
    <ul v-if="plan.answer?.count" class="data" tabindex="0" :aria-label="t('Result')">
      <li v-for="{ member, score } in plan.answer.rows" :key="identityOf(member)">
        <span class="truncate spacer"><BytesCell :excerpt="member" /></span>
        <span v-if="score !== null" class="number">{{ formatScore(score) }}</span>
      </li>
    </ul>
  </div>
</template>

<style scoped>
.combined-rows {
  display: flex;
  flex: 1;
  flex-direction: column;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

.plan-summary {
  border-radius: 0;
}

ul {
  flex: 1 1 0;
  margin: 0;
  padding: 0;
  overflow-y: auto;
}

li {
  display: flex;
  align-items: center;
  gap: 12px;
  height: 25px;
  padding: 0 10px;
  border-bottom: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
}
</style>
