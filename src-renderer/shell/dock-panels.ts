import { Activity, History, Radio, SquareTerminal } from '@lucide/vue'
import type { Component } from 'vue'
import { t } from '../../language'
import ConsolePanel from '../console/ConsolePanel.vue'
import HistoryPanel from '../history/HistoryPanel.vue'
import MonitorPanel from '../monitor/MonitorPanel.vue'
import PubSubPanel from '../pub-sub/PubSubPanel.vue'
import type { Place } from './place'

export const dockPanels: Place[] = [
  { id: 'console', title: t('Console'), icon: SquareTerminal, component: ConsolePanel as Component },
  {
    id: 'monitor',
    title: t('Monitor'),
    icon: Activity,
    component: MonitorPanel as Component,
    kinds: ['local', 'server'],
  },
  {
    id: 'pub-sub',
    title: t('Pub/Sub'),
    icon: Radio,
    component: PubSubPanel as Component,
    kinds: ['local', 'server'],
  },
  {
    id: 'history',
    title: t('History'),
    icon: History,
    component: HistoryPanel as Component,
    kinds: ['local'],
  },
]
