import { isDeepStrictEqual } from 'node:util'
import type { Dispose } from '../base/dispose'
import type { ChangeCapture } from '../history/capture'
import type { Origin } from '../history/change'
import { timeBy } from '../keyspace/store-clock'
import type { JobControl } from '../persistence/work'
import { INNER_ADDRESS } from '../server/inner-client'
import type { Store } from '../server/store'
import type { TimeError } from '../server/time/time-error'
import { valueAt } from '../values/value-types'
import type { Reach } from './reach'
import { RecordedAction } from './recorded-action'
import { TakingBack } from './taking-back'
import { Witness, type Recording } from './witness'

/** More than the longest string, so that nothing is ever cut. */
const CAPTURE_LIMIT = 2 ** 30

/** Ends a recording. Undefined if nothing was changed. */
type EndRecording = () => Promise<RecordedAction | undefined>

/** Its consoles included. */
export function isFromWindow({ kind, address }: Origin): boolean {
  return kind === 'window' || address === INNER_ADDRESS
}

/**
 * Records what the program that holds the store does to it, and takes that back. Actions come one at a time, apart
 * from blocking commands. While none is kept, it costs the apps nothing.
 */
export class ActionRecorder {
  private readonly witness: Witness
  private leaveGate: Dispose | undefined = undefined

  constructor(
    private readonly store: Store,
    private readonly capture: ChangeCapture,
  ) {
    this.witness = new Witness(store)
  }

  /** Rejects with a `TimeError` if a large action's checkpoint cannot be written. */
  async begin(reach: Reach, control: JobControl = {}): Promise<EndRecording> {
    return (await this.open(reach, control)).end
  }

  /**
   * Puts back what the action changed, and nothing else. Rejects with `ChangedSince` if more than `accepted` things
   * stand in the way. `reversal` is the record of this in turn, and `passed` counts keys whose old expiry has come.
   * With `unsaved` it is done, but not on the disk.
   */
  async takeBack(
    action: RecordedAction,
    accepted: number,
    control: JobControl = {},
  ): Promise<{ reversal: RecordedAction | undefined; passed: number; unsaved: TimeError | undefined }> {
    const takingBack = new TakingBack(this.store, this.witness.watched, action, accepted)
    const { checkpoint, clock, libraries } = action
    // Asking should not wait for two checkpoints.
    if (checkpoint) takingBack.refuseConflicts()
    const reach = { isLarge: !!checkpoint, movesClock: !!clock, changesLibraries: !!libraries }
    const { recording, end } = await this.open(reach, control)
    try {
      const passed = await takingBack.run(recording.action, control)
      return { reversal: await end(), passed, unsaved: takingBack.unsaved }
    } catch (error) {
      await end()
      this.discard(recording.action)
      throw error
    }
  }

  /** Whether someone else has returned the clock to real time since, if this is the latest action that moved it. */
  isOvertaken({ clock }: RecordedAction): boolean {
    return clock !== undefined && clock.shifted !== this.store.keyspace.clock.shifted
  }

  discard(action: RecordedAction): void {
    const { actions } = this.witness
    if (actions.delete(action)) void action.release()
    if (actions.size > 0) return
    this.leaveGate?.()
    this.leaveGate = undefined
  }

  private async open(
    reach: Reach,
    control: JobControl,
  ): Promise<{ recording: Recording; end: EndRecording }> {
    const { witness, store } = this
    const { hold, gate } = store.keyspace
    const action = new RecordedAction(++witness.serial, witness.watched)
    const recording: Recording = { action, reach, bystanders: [] }
    witness.actions.add(action)
    this.leaveGate ??= gate.subscribe(witness)
    if (reach.blockingWords) witness.waiting.push(recording)
    else witness.current = recording
    try {
      if (reach.isLarge) action.checkpoint = await store.checkpoints.takeAutomatic(control)
    } catch (error) {
      this.close(recording)
      throw error
    }
    const stop = await hold.whenFree(() => this.follow(recording))
    const end = (): ReturnType<EndRecording> =>
      hold.whenFree(() => {
        stop()
        return this.close(recording)
      })
    return { recording, end }
  }

  /** Notes what the write gate does not tell, until the returned function is called. */
  private follow(recording: Recording): Dispose {
    const { keyspace } = this.store
    const { clock } = keyspace
    const { action, reach } = recording
    const [libraries, before, { shifted }] = [keyspace.libraries.sources, clock.setting, clock]
    const stopCapturing = reach.isLarge
      ? undefined
      : this.capture.listen({
          limit: CAPTURE_LIMIT,
          bulkLimit: 0,
          takes: reach.blockingWords ? ({ address }) => address === INNER_ADDRESS : isFromWindow,
          onChange: (change, bytes) => this.witness.author === recording && action.capture(change, bytes),
        })
    return () => {
      stopCapturing?.()
      const { sources } = keyspace.libraries
      if (reach.changesLibraries && !isDeepStrictEqual(sources.toSorted(), libraries.toSorted()))
        action.libraries = { before: libraries, after: sources }
      const { setting: after, real } = clock
      if (!reach.movesClock || after === before) return
      const [shift, now] = [clock.shifted - shifted, real.now()]
      const by = shift || timeBy(after, now) - timeBy(before, now)
      action.clock = { before, after, by, shift, shifted: clock.shifted }
      if (action.checkpoint && action.clock.by > 0) this.watchExpiring(action)
    }
  }

  private watchExpiring(action: RecordedAction): void {
    const { databases, space } = this.store.keyspace
    for (const { index, table } of databases) {
      if (Math.min(table.deadlines.earliestTime, table.memberDeadlines.earliestTime) === Infinity) continue
      table.cells.forEach((cell) => {
        if (Math.min(table.deadlines.timeOf(cell), valueAt(space, cell).earliestMemberExpiry) < Infinity)
          action.hasten(index, space.cells.name(cell))
      })
    }
  }

  private close(recording: Recording): RecordedAction | undefined {
    const { witness } = this
    const { action, bystanders } = recording
    if (witness.current === recording) witness.current = undefined
    else witness.waiting.splice(witness.waiting.indexOf(recording), 1)
    witness.watched.release(bystanders)
    if (!action.isEmpty && (action.checkpoint || !recording.reach.isLarge)) return action
    this.discard(action)
    return undefined
  }
}
