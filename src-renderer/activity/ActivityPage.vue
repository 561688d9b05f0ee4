<script setup lang="ts">
import { computed, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { Readings } from '../../src-main/api/activity'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import ViewTabs from '../ui/ViewTabs.vue'
import { useWorkspace } from '../shell/workspace'
import NoticeBar from '../ui/NoticeBar.vue'
import SelectInput from '../ui/SelectInput.vue'
import ClientsView from './ClientsView.vue'
import HotKeysView from './HotKeysView.vue'
import MeasureChart from './MeasureChart.vue'
import { measures } from './measures'
import ReadingsView from './ReadingsView.vue'
import SlowLogView from './SlowLogView.vue'
import { usePollingWhileShown } from './while-shown'

const { source } = useWorkspace().database
const node = ref<string | null>(null)
const minutes = usePreference('activity.minutes', 5)
const latest = shallowRef<Readings>({ readings: [], nodes: [], problem: null })

const views = {
  clients: { title: t('Clients') },
  slowLog: { title: t('Slow log') },
  hotKeys: { title: t('Hot keys') },
  readings: { title: t('Readings') },
}
const view = ref<keyof typeof views>('clients')

const spans = [1, 5, 15].map((value) => ({ value, label: tn(value, 'Last minute', 'Last {count} minutes') }))
const span = computed(() => minutes.value * 60_000)
const readings = computed(() => {
  const all = latest.value.readings
  return all.filter(({ time }) => time >= all.at(-1)!.time - span.value)
})
const scope = computed(() => ({ source, node: node.value, isCluster: latest.value.nodes.length > 1 }))
const nodeChoices = computed(() => [
  { value: null, label: t('All primaries') },
  ...latest.value.nodes.map((value) => ({ value, label: value })),
])

async function refresh(): Promise<void> {
  const asked = node.value
  const result = await call('activity.readings', { source, node: asked })
  if (!result.ok || asked !== node.value) return
  latest.value = result.value
  // After a failover, another node stands in its place.
  if (asked !== null && !result.value.nodes.includes(asked)) node.value = null
}

usePollingWhileShown(refresh)
watch(node, refresh)
</script>

<template>
  <div class="activity-page">
    <div class="toolbar heading">
      <h1>{{ t('Activity') }}</h1>
      <SelectInput v-model="minutes" :choices="spans" :aria-label="t('Time span')" />
      <SelectInput v-if="scope.isCluster" v-model="node" :choices="nodeChoices" :aria-label="t('Node')" />
    </div>
    <NoticeBar v-if="latest.problem">
      {{ t('The charts get no readings. {reason}', { reason: latest.problem }) }}
    </NoticeBar>
    <div v-if="!latest.problem || readings.some(({ clients }) => clients !== null)" class="charts">
      <MeasureChart v-for="measure in measures" :key="measure.id" v-bind="{ measure, readings, span }" />
    </div>
    <div class="toolbar">
      <ViewTabs v-model="view" :label="t('Views of the activity')" :views="views" />
    </div>
    <div class="panel" role="tabpanel" :aria-label="views[view].title">
      <ClientsView v-if="view === 'clients'" v-bind="scope" />
      <SlowLogView v-else-if="view === 'slowLog'" v-bind="scope" />
      <HotKeysView v-else-if="view === 'hotKeys'" :source="source" />
      <ReadingsView v-else :readings="readings" />
    </div>
  </div>
</template>

<style scoped>
.activity-page,
.panel {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

/* Above an open dock there may be too little room for both parts. */
.activity-page {
  overflow-y: auto;
}

.panel {
  flex: 1 0 170px;
}

.heading {
  gap: 12px;
  padding-left: 14px;
}

.heading > .select-input {
  flex: 0 0 160px;
}

h1 {
  font-size: 14px;
  font-weight: 600;
}

.charts {
  display: grid;
  flex: 0 1 clamp(150px, 24vh, 260px);
  grid-template: minmax(0, 1fr) / repeat(4, minmax(0, 1fr));
  min-height: 124px;
  border-bottom: 1px solid var(--border);
}
</style>
