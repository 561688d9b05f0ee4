<script setup lang="ts">
import { defineAsyncComponent, type Component } from 'vue'
import { t } from '../../language'
import type { KeyRef, ShownType } from '../../src-main/api/common'
import BitfieldView from './bitfield/BitfieldView.vue'
import BitmapView from './bitmap/BitmapView.vue'
import HashEditor from './hash/HashEditor.vue'
import HyperLogLogView from './hyperloglog/HyperLogLogView.vue'
import ListEditor from './list/ListEditor.vue'
import OpaqueView from './opaque/OpaqueView.vue'
import SetEditor from './set/SetEditor.vue'
import { identityOfKey } from '../keys/key-name'
import EditorHost from './shared/EditorHost.vue'
import ReadingCover from './shared/ReadingCover.vue'
import StreamEditor from './stream/StreamEditor.vue'
import StringEditor from './string/StringEditor.vue'
import ViewSwitch, { type View } from './views/ViewSwitch.vue'
import ZsetEditor from './zset/ZsetEditor.vue'

/** `revision` goes up whenever the editor should reload. */
defineProps<{ keyRef: KeyRef; type: ShownType; revision: number }>()

const editors: Partial<Record<ShownType, Component>> = {
  list: ListEditor,
  set: SetEditor,
  hash: HashEditor,
  stream: StreamEditor,
}

const GeoView = defineAsyncComponent({
  loader: () => import('./geo/GeoView.vue'),
  loadingComponent: ReadingCover,
})

/** The types that Redis puts to several uses. The first view fits any value. */
const viewsOf: Record<'string' | 'zset', [View, ...View[]]> = {
  string: [
    { id: 'value', title: t('Value'), component: StringEditor },
    { id: 'bitmap', title: t('Bitmap'), component: BitmapView },
    { id: 'bitfield', title: t('Bitfield'), component: BitfieldView },
    { id: 'hyperloglog', title: t('HyperLogLog'), component: HyperLogLogView },
  ],
  zset: [
    { id: 'leaderboard', title: t('Leaderboard'), component: ZsetEditor },
    { id: 'map', title: t('Map'), component: GeoView },
  ],
}
</script>

<template>
  <!-- Nothing typed for one key can outlive it and be saved to another. -->
  <EditorHost :key="`${type} ${identityOfKey(keyRef)}`" :key-ref="keyRef" :revision="revision">
    <ViewSwitch v-if="type === 'string' || type === 'zset'" :type="type" :views="viewsOf[type]" />
    <component :is="editors[type] ?? OpaqueView" v-else />
  </EditorHost>
</template>
