import { ChartPie } from '@lucide/vue'
import { defineAsyncComponent } from 'vue'
import { t } from '../../language'
import type { Place } from './place'

/** The rail's pages, which follow the keys' own. */
export const pages: Place[] = [
  {
    id: 'memory',
    title: t('Memory'),
    icon: ChartPie,
    component: defineAsyncComponent(() => import('../memory/MemoryPage.vue')),
  },
]
