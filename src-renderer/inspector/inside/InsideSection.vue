<script setup lang="ts">
import { Maximize2, Microscope } from '@lucide/vue'
import { computed, defineAsyncComponent, ref } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import { call } from '../../api/client'
import { useAction } from '../../shell/actions'
import IconButton from '../../ui/IconButton.vue'
import { useKeyAnswer } from '../key-answer'
import ByteLegend from './ByteLegend.vue'
import ChainPicture from './ChainPicture.vue'
import MarkedBytes from './MarkedBytes.vue'
import SlotMap from './SlotMap.vue'
import StringPicture from './StringPicture.vue'
import TowersPicture from './TowersPicture.vue'
import { describeBlock, describeChain, describeLoad, describeResize, describeSkiplist } from './words'

const InsideDialog = defineAsyncComponent(() => import('./InsideDialog.vue'))

const props = defineProps<{ keyRef: KeyRef }>()

const { answer: inside } = useKeyAnswer(() => call('inside.overview', props.keyRef))
const hasDetail = computed(() =>
  Boolean(inside.value?.block ?? inside.value?.table ?? inside.value?.chain?.nodes),
)
const isOpen = ref(false)

useAction({
  id: 'inspector.lookInside',
  title: t('Look inside this key'),
  icon: Microscope,
  when: () => hasDetail.value,
  run: () => (isOpen.value = true),
})
</script>

<template>
  <section v-if="inside" :aria-label="t('Inside')">
    <header>
      <h3 class="section-title">{{ t('Inside') }}</h3>
      <IconButton v-if="hasDetail" :icon="Maximize2" :label="t('Look inside')" small @click="isOpen = true" />
    </header>
    <div class="picture" :class="{ opens: hasDetail }" @click="isOpen = hasDetail">
      <StringPicture v-if="inside.allocations" :allocations="inside.allocations" />
      <template v-if="inside.block">
        <p>{{ describeBlock(inside.block) }}</p>
        <div role="img" :aria-label="t('The first bytes')">
          <MarkedBytes :bytes="inside.block.firstRows.flatMap((row) => row.bytes).slice(0, 40)" />
        </div>
        <ByteLegend :kind="inside.block.kind" />
      </template>
      <template v-if="inside.chain">
        <p>{{ describeChain(inside.chain) }}</p>
        <ChainPicture :chain="inside.chain" />
      </template>
      <template v-if="inside.skiplist">
        <p>{{ describeSkiplist(inside.skiplist) }}</p>
        <TowersPicture :heights="inside.skiplist.firstHeights" />
      </template>
      <template v-if="inside.table">
        <p>{{ describeLoad(inside.table) }}</p>
        <SlotMap :slots="inside.table.firstSlots" :columns="24" />
        <p v-if="describeResize(inside.table)" class="resize muted">{{ describeResize(inside.table) }}</p>
      </template>
    </div>
    <InsideDialog v-if="isOpen && hasDetail" :key-ref="keyRef" :inside="inside" @close="isOpen = false" />
  </section>
</template>

<style scoped>
header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  height: 16px;
  margin-bottom: 4px;
}

.picture {
  display: grid;
  gap: 6px;
  font-variant-numeric: tabular-nums;
}

.opens {
  cursor: zoom-in;
}

.resize {
  font-size: 12px;
}
</style>
