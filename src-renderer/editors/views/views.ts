import { defineAsyncComponent, type Component } from 'vue'
import { t } from '../../../language'
import BitfieldView from '../bitfield/BitfieldView.vue'
import BitmapView from '../bitmap/BitmapView.vue'
import HyperLogLogView from '../hyperloglog/HyperLogLogView.vue'
import ReadingCover from '../shared/ReadingCover.vue'
import StringEditor from '../string/StringEditor.vue'
import ZsetEditor from '../zset/ZsetEditor.vue'
import type { ViewId } from './suggestion'

interface View {
  id: ViewId
  title: string
  component: Component
}

const GeoView = defineAsyncComponent({
  loader: () => import('../geo/GeoView.vue'),
  loadingComponent: ReadingCover,
})

/** The types that Redis puts to several uses. The first view fits any value. */
export const viewsOf: Record<'string' | 'zset', [View, ...View[]]> = {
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
