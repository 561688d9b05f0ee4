import { Bytes } from '../base/bytes'
import type { Value, ValueType } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { createValue, destroyValue } from '../values/value-types'
import type { KeyspaceRecorder } from './recorder'

/** A value handed to a command for changing in place. */
export interface OpenValue {
  readonly owner: OpenValueOwner
  readonly key: Bytes
  readonly value: Value
  readonly event: string
  readonly created: boolean
}

export interface OpenValueOwner {
  /** Reports the change that was made through this view. */
  publish(open: OpenValue): void
  /** Called once per key, after every change has been published. */
  close(open: OpenValue, modified: boolean): void
}

/** The state of the one command, or piece of upkeep, that is running. */
export class Operation {
  /** Tells one command from the next. */
  serial = 0
  /** Time stands still during an operation, so no key expires halfway through it. */
  now = 0
  /** The same instant in real time, which connections and statistics go by. */
  realNow = 0
  /** As `now`, but never set back. Keys' idle times go by it. */
  steadyNow = 0
  /** What a change is called unless the command says otherwise. */
  defaultEvent = ''
  /** `no-touch` leaves access times alone; `unseen` leaves the hit and miss counts alone too. */
  presence: 'normal' | 'no-touch' | 'unseen' = 'normal'
  /** Set while changes are being captured. */
  recorder: KeyspaceRecorder | undefined = undefined

  private readonly open: OpenValue[] = []
  private readonly scratch: Value[] = []

  constructor(private readonly space: ValueSpace) {}

  opened(open: OpenValue): void {
    this.open.push(open)
  }

  createScratch<V extends Value>(type: ValueType<V>): V {
    const value = createValue(this.space, Bytes.empty, type)
    this.scratch.push(value)
    return value
  }

  /** Takes a scratch value out of the clean-up at the end. */
  keep(value: Value): void {
    this.scratch.splice(this.scratch.indexOf(value), 1)
  }

  /** Reports what was changed in place, and removes keys left empty. The open views are dead afterwards. */
  settle(): void {
    const { open } = this
    if (open.length === 0) return
    if (open.length === 1) {
      const only = open.pop()!
      const modified = only.value.modification !== 'none'
      if (modified) only.owner.publish(only)
      return only.owner.close(only, modified)
    }
    const views = open.splice(0)
    const modifiedViews = views.filter(({ value }) => value.modification !== 'none')
    for (const view of modifiedViews) view.owner.publish(view)
    const modifiedCells = new Set(modifiedViews.map(({ value }) => value.cell))
    const unclosedCells = new Set(views.map(({ value }) => value.cell))
    for (const view of views) {
      if (unclosedCells.delete(view.value.cell)) view.owner.close(view, modifiedCells.has(view.value.cell))
    }
  }

  /** Ends a command, however it went. */
  finish(): void {
    this.settle()
    this.recorder?.finish()
    while (this.scratch.length > 0) destroyValue(this.scratch.pop()!)
    this.serial++
  }
}
