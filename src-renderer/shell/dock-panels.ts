import { Activity, History, Radio, SquareTerminal } from '@lucide/vue'
import { t } from '../../language'
import ConsolePanel from '../console/ConsolePanel.vue'
import HistoryPanel from '../history/HistoryPanel.vue'
import MonitorPanel from '../monitor/MonitorPanel.vue'
import PubSubPanel from '../pub-sub/PubSubPanel.vue'
import type { Place } from './place'

export const dockPanels: Place[] = [
  { id: 'console', title: t('Console'), icon: SquareTerminal, component: ConsolePanel },
  { id: 'monitor', title: t('Monitor'), icon: Activity, component: MonitorPanel, kinds: ['local', 'server'] },
  { id: 'pub-sub', title: t('Pub/Sub'), icon: Radio, component: PubSubPanel, kinds: ['local', 'server'] },
  { id: 'history', title: t('History'), icon: History, component: HistoryPanel, kinds: ['local'] },
]
