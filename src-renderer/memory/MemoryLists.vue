<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { MemoryReport } from '../../src-main/api/memory'
import ViewTabs from '../ui/ViewTabs.vue'
import { useWorkspace } from '../shell/workspace'
import LargestKeys from './LargestKeys.vue'
import OverrunKeys from './OverrunKeys.vue'
import PrefixView from './PrefixView.vue'

const props = defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

/** Finding keys that are just past a limit would take reading a server's values. */
const hasOverruns = useWorkspace().kind !== 'server'
const allViews = computed(() => ({
  prefixes: { title: t('By prefix'), component: PrefixView },
  largest: { title: t('Largest keys'), component: LargestKeys },
  overruns: { title: t('Just past a limit'), component: OverrunKeys, count: props.report.overruns },
}))
const views = computed(() => {
  const { overruns, ...others } = allViews.value
  return { ...others, ...(hasOverruns && { overruns }) } as typeof allViews.value
})
const current = ref<keyof typeof allViews.value>('prefixes')
</script>

<template>
  <div class="memory-lists">
    <div class="toolbar"><ViewTabs v-model="current" :label="t('Views of the memory')" :views="views" /></div>
    <div class="panel" role="tabpanel" :aria-label="allViews[current].title">
      <KeepAlive>
        <component :is="allViews[current].component" :report="report" :shows-database="showsDatabase" />
      </KeepAlive>
    </div>
  </div>
</template>

<style scoped>
.memory-lists,
.panel {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
</style>
