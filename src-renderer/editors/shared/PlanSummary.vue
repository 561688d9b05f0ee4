<script setup lang="ts" generic="Answer">
import { t } from '../../../language'
import type { Plan } from './plan'

/** Says what a form would do. `prompt` stands there while the form is incomplete. */
defineProps<{ plan: Plan<Answer>; prompt: string }>()
defineSlots<{ default(props: { answer: Answer }): unknown }>()
</script>

<template>
  <div class="plan-summary" role="status" :aria-label="t('Preview')">
    <slot v-if="plan.answer !== null" :answer="plan.answer" />
    <p v-else-if="plan.problem" class="problem">{{ plan.problem }}</p>
    <p v-else-if="plan.progress !== null" class="muted">
      {{ t('Counting… {percent}%', { percent: Math.round(plan.progress * 100) }) }}
    </p>
    <p v-else class="muted">{{ prompt }}</p>
  </div>
</template>

<style scoped>
.plan-summary {
  display: grid;
  flex: none;
  align-content: center;
  min-height: 54px;
  padding: 8px 10px;
  border-radius: var(--radius);
  background: var(--hover);
  font-variant-numeric: tabular-nums;
}

:slotted(strong) {
  font-weight: 600;
}

.problem {
  color: var(--warning);
}
</style>
