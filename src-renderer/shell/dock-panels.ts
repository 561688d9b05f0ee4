import { SquareTerminal } from '@lucide/vue'
import { t } from '../../language'
import ConsolePanel from '../console/ConsolePanel.vue'
import type { Place } from './place'

export const dockPanels: Place[] = [
  { id: 'console', title: t('Console'), icon: SquareTerminal, component: ConsolePanel },
]
