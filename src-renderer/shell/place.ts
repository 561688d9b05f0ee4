import type { Component } from 'vue'
import type { SourceKind } from '../../src-main/api/tabs'

/** A page of the rail, or a panel of the dock. It is mounted when first shown, and then kept alive. */
export interface Place {
  id: string
  title: string
  icon: Component
  component: Component
  /** Where it is offered; everywhere, if this is left out. */
  kinds?: SourceKind[]
}
