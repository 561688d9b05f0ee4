<script setup lang="ts">
import { computed, ref } from 'vue'
import { t } from '../../language'
import type { MemoryReport } from '../../src-main/api/memory'
import ViewTabs from '../editors/stream/ViewTabs.vue'
import LargestKeys from './LargestKeys.vue'
import OverrunKeys from './OverrunKeys.vue'
import PrefixView from './PrefixView.vue'

const props = defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

const views = computed(() => ({
  prefixes: { title: t('By prefix'), component: PrefixView },
  largest: { title: t('Largest keys'), component: LargestKeys },
  overruns: { title: t('Just past a limit'), component: OverrunKeys, count: props.report.overruns },
}))
const current = ref<keyof typeof views.value>('prefixes')
</script>

<template>
  <div class="memory-lists">
    <div class="toolbar"><ViewTabs v-model="current" :label="t('Views of the memory')" :views="views" /></div>
    <div class="panel" role="tabpanel" :aria-label="views[current].title">
      <KeepAlive>
        <component :is="views[current].component" :report="report" :shows-database="showsDatabase" />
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
