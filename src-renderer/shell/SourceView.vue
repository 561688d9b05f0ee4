<script setup lang="ts">
import { KeyRound } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import { useActivitySampling } from '../activity/sampling'
import { useHistory } from '../history/history'
import KeyPane from '../keys/KeyPane.vue'
import { provideReadOnly } from '../ui/read-only'
import SidePane from '../ui/SidePane.vue'
import BottomDock from './BottomDock.vue'
import { dockPanels } from './dock-panels'
import KeyArea from './KeyArea.vue'
import { useLayout } from './layout'
import PageRail from './PageRail.vue'
import { pages } from './pages'
import type { Place } from './place'
import { useWorkspace } from './workspace'

/** Each tab has a view of its own, and locking or unlocking mounts a new one. */
const { readOnly } = defineProps<{ readOnly?: boolean }>()

const layout = useLayout()
const { kind } = useWorkspace()
provideReadOnly(readOnly)
// Its budget and its actions do not wait for its panel.
useHistory()
useActivitySampling()

const isOffered = (place: Place): boolean => place.kinds?.includes(kind) ?? true
const keysPage = { id: 'keys', title: t('Keys'), icon: KeyRound }
const otherPages = pages.filter(isOffered)
const panels = dockPanels.filter(isOffered)
const page = computed(() => otherPages.find(({ id }) => id === layout.page))
</script>

<template>
  <div class="source-view">
    <PageRail
      :pages="[keysPage, ...otherPages]"
      :model-value="(page ?? keysPage).id"
      @update:model-value="layout.showPage"
    />
    <SidePane
      v-show="!page"
      name="keys"
      :label="keysPage.title"
      side="left"
      :initial="290"
      :min="240"
      :max="640"
    >
      <KeyPane />
    </SidePane>
    <div class="column">
      <main>
        <KeyArea v-show="!page" />
        <section v-show="page" class="page" :aria-label="page?.title">
          <KeepAlive><component :is="page.component" v-if="page" :key="page.id" /></KeepAlive>
        </section>
      </main>
      <BottomDock :panels="panels" />
    </div>
  </div>
</template>

<style scoped>
.source-view {
  display: flex;
  flex: 1;
  min-height: 0;
}

.column,
main,
.page {
  display: flex;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}

.column {
  flex: 1 0 700px;
}

main {
  flex: 1 0 220px;
}

.page {
  flex: 1;
}
</style>
