import type { ActionRecorder, RecordedAction } from '../../../engine'
import type { UndoDirection, UndoStatus, UndoStep } from '../../api/undo'

export interface StackLimits {
  steps: number
  memoryBytes: number
  diskBytes: number
  /** There is a data folder. */
  hasDisk: boolean
}

export const stackLimits = { steps: 100, memoryBytes: 512 * 2 ** 20, diskBytes: 4 * 2 ** 30 }

interface Entry {
  step: UndoStep
  action: RecordedAction
  /** The ID of history's first change since it began. */
  historyFrom: number
}

/** The steps that can be undone and redone. Past its limits it lets go of the farthest, but never of the next. */
export class UndoStack {
  private readonly entries: Record<UndoDirection, Entry[]> = { undo: [], redo: [] }

  constructor(
    private readonly recorder: ActionRecorder,
    private readonly limits: StackLimits,
    private readonly onChange: () => void,
  ) {}

  get status(): UndoStatus {
    return { undo: this.next('undo')?.step ?? null, redo: this.next('redo')?.step ?? null }
  }

  next(direction: UndoDirection): Entry | undefined {
    return this.entries[direction].at(-1)
  }

  add(entry: Entry): void {
    this.drop(this.entries.redo.splice(0))
    this.entries.undo.push(entry)
    this.settle()
  }

  /** The entry has been taken back. `reversal` leads the other way, unless that changed nothing. */
  turn(direction: UndoDirection, entry: Entry, reversal: Entry | undefined): void {
    const { entries } = this
    entries[direction] = entries[direction].filter((other) => other !== entry)
    if (reversal) entries[direction === 'undo' ? 'redo' : 'undo'].push(reversal)
    this.drop([entry])
    this.settle()
  }

  clear(): void {
    this.drop([...this.entries.undo.splice(0), ...this.entries.redo.splice(0)])
    this.onChange()
  }

  /** Once an app has returned the clock to real time, its earlier moves are no more. The other steps stay. */
  dropOvertaken(): void {
    const { entries, recorder } = this
    for (const direction of ['undo', 'redo'] as const) {
      const moves = entries[direction].filter(({ action }) => action.clock)
      if (moves.length === 0 || !recorder.isOvertaken(moves.at(-1)!.action)) continue
      entries[direction] = entries[direction].filter(({ action }) => !action.clock)
      this.drop(moves)
      this.onChange()
    }
  }

  private settle(): void {
    const { undo, redo } = this.entries
    for (const side of [undo, redo])
      while (side.length > 1 && this.isOverLimit()) this.drop(side.splice(0, 1))
    this.onChange()
  }

  private isOverLimit(): boolean {
    const { steps, memoryBytes, diskBytes, hasDisk } = this.limits
    const actions = [...this.entries.undo, ...this.entries.redo].map(({ action }) => action)
    const kept = actions.reduce((sum, { bytes }) => sum + bytes, 0)
    const saved = actions.reduce((sum, { checkpoint }) => sum + (checkpoint?.bytes ?? 0), 0)
    return actions.length > steps || kept + (hasDisk ? 0 : saved) > memoryBytes || saved > diskBytes
  }

  private drop(entries: Entry[]): void {
    for (const { action } of entries) this.recorder.discard(action)
  }
}
