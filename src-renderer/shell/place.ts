import type { Component } from 'vue'

/** A page of the rail, or a panel of the dock. It is mounted when first shown, and then kept alive. */
export interface Place {
  id: string
  title: string
  icon: Component
  component: Component
  /** A snapshot has no apps and no past. */
  needsLiveStore?: boolean
}
