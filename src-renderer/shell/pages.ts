import { ChartPie, Flag, Gauge, TextSearch } from '@lucide/vue'
import { defineAsyncComponent, type Component } from 'vue'
import { t } from '../../language'
import type { Place } from './place'

/** The rail's pages, which follow the keys' own. */
export const pages: Place[] = [
  {
    id: 'search',
    title: t('Search'),
    icon: TextSearch,
    component: defineAsyncComponent(() => import('../search/SearchPage.vue')) as Component,
  },
  {
    id: 'memory',
    title: t('Memory'),
    icon: ChartPie,
    component: defineAsyncComponent(() => import('../memory/MemoryPage.vue')) as Component,
  },
  {
    id: 'activity',
    title: t('Activity'),
    icon: Gauge,
    component: defineAsyncComponent(() => import('../activity/ActivityPage.vue')) as Component,
    kinds: ['local', 'server'],
  },
  {
    id: 'checkpoints',
    title: t('Checkpoints'),
    icon: Flag,
    component: defineAsyncComponent(() => import('../checkpoints/CheckpointsPage.vue')) as Component,
    kinds: ['local'],
  },
]
