import type { Place } from './place'

export const dockPanels: Place[] = []
