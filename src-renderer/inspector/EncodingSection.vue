<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { KeyRef, KeyType } from '../../src-main/api/common'
import { call } from '../api/client'
import MeterBar from '../ui/MeterBar.vue'
import { useKeyAnswer } from './key-answer'
import { describeGauge } from './lengths'
import SettingDialog from './SettingDialog.vue'
import SettingRow from './SettingRow.vue'

const props = defineProps<{ keyRef: KeyRef; type: KeyType }>()

const { answer: report, failure, reload } = useKeyAnswer(() => call('encoding.explain', props.keyRef))
const editing = ref<string>()
const edited = computed(() => report.value?.settings.find(({ name }) => name === editing.value))

/** Each setting under its gauge, and then those that have none. */
const limits = computed(() => {
  const { gauges = [], settings = [] } = report.value ?? {}
  const ungauged = settings.filter(({ name }) => !gauges.some(({ setting }) => setting === name))
  return [
    ...gauges.map((gauge) => ({ gauge, setting: settings.find(({ name }) => name === gauge.setting) })),
    ...ungauged.map((setting) => ({ gauge: undefined, setting })),
  ]
})
</script>

<template>
  <section :aria-label="t('Encoding')">
    <h3 class="section-title">{{ t('Encoding') }}</h3>
    <template v-if="report">
      <p class="heading">
        <strong>{{ report.name }}</strong>
        <span v-if="report.formerly" class="muted">{{
          t('formerly {name}', { name: report.formerly })
        }}</span>
      </p>
      <p class="prose">{{ report.why }}</p>
      <div v-for="{ gauge, setting } in limits" :key="setting?.name ?? gauge?.measure" :class="{ gauge }">
        <template v-if="gauge">
          <p class="reading">{{ describeGauge(type, gauge) }}</p>
          <MeterBar :share="gauge.used / Math.max(gauge.limit, Number.EPSILON)" />
        </template>
        <SettingRow v-if="setting" :setting="setting" @edit="editing = setting.name" />
      </div>
      <p class="prose">{{ report.next }}</p>
    </template>
    <p v-else-if="failure" class="prose">{{ failure.message }}</p>
    <SettingDialog
      v-if="edited"
      :source="keyRef.source"
      :setting="edited"
      :reload="reload"
      @close="editing = undefined"
    />
  </section>
</template>

<style scoped>
h3 {
  margin-bottom: 4px;
}

.heading {
  display: flex;
  align-items: baseline;
  gap: 8px;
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
.prose + div {
  margin-top: 10px;
}

.reading {
  font-variant-numeric: tabular-nums;
}
</style>
