import {
  ChangedSince,
  isOutOfMemory,
  TakingBackRefused,
  TimeError,
  TooLargeToRebuild,
  Turns,
  type ActionRecorder,
  type Engine,
  type History,
  type JobControl,
  type Reach,
} from '../../../engine'
import { t } from '../../../language'
import type { Input, MethodName } from '../../api'
import type { undoMethods, UndoOutcome } from '../../api/undo'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { Refusal } from '../refusal'
import { explained } from '../time/explain'
import type { WindowSession } from '../window-session'
import { actions, type Action } from './actions'
import { cancellableUntilStarted } from './cancellable'
import { describeConflict, shortName } from './conflict'
import { stackLimits, UndoStack, type StackLimits } from './stack'

/** Long enough for a page to reload or reconnect. After that, apps should not pay for a window that has gone. */
const graceMilliseconds = 60_000

const consoleJob = 'console'

interface Begun {
  end: Awaited<ReturnType<ActionRecorder['begin']>>
  historyFrom: number
}

/** What inputs have in common. */
interface Call {
  source?: string
  job?: string
  key?: Uint8Array
}

/** Makes a step of each call that writes to the local store, and takes steps back. All windows share the steps. */
export class Undo {
  readonly handlers: Handlers<typeof undoMethods> = {
    'undo.watch': (_, window) => {
      this.join(window)
      return this.stack.status
    },
    'undo.run': (request, window) =>
      this.jobs.run(request.job, window, (control) =>
        cancellableUntilStarted(control, (start) =>
          this.turns.take(async () => {
            await this.engine.keyspace.hold.whenFree(start)
            return explained(this.takeBack(request, control))
          }),
        ),
      ),
    'undo.waive': ({ method }, window) => {
      this.waivers.set(window, method)
      return null
    },
  }

  private readonly recorder: ActionRecorder
  private readonly limits: StackLimits
  private readonly stack: UndoStack
  private readonly windows = new Set<WindowSession>()
  private readonly waivers = new WeakMap<WindowSession, string>()
  /** One at a time, so that each write has one author and the steps have one order. */
  private readonly turns = new Turns()
  private lastId = 0
  private leaving: NodeJS.Timeout | undefined

  constructor(
    private readonly engine: Engine,
    private readonly history: History,
    private readonly jobs: Jobs,
    limits: Partial<StackLimits> & Pick<StackLimits, 'hasDisk'>,
  ) {
    this.recorder = engine.recordActions()
    this.limits = { ...stackLimits, ...limits }
    this.stack = new UndoStack(this.recorder, this.limits, () => {
      for (const window of this.windows) window.emit('undo.changed', this.stack.status)
    })
    engine.clock.onChange(() => void this.turns.take(() => this.stack.dropOvertaken()))
  }

  /** Goes around every handler. */
  async around(
    name: MethodName,
    input: unknown,
    window: WindowSession,
    run: () => unknown,
  ): Promise<unknown> {
    const action = (actions as Partial<Record<MethodName, Action<unknown, unknown>>>)[name]
    const call = (input ?? {}) as Call
    if ((call.source ?? 'local') !== 'local') return run()
    if (name === 'console.interrupt') this.jobs.cancel(consoleJob, window)
    if (!action) return run()
    if (this.waivers.get(window) === name && this.waivers.delete(window)) return this.turns.take(run)
    const { keyspace, checkpoints } = this.engine
    const reach = await action.reach(input, { keyspace, checkpoints, history: this.history }, window)
    if (reach === null) return run()
    if (reach === 'final')
      throw new Refusal('irreversible', t('The checkpoint that has this name now will be lost.'))
    return this.jobs.run(name === 'console.run' ? consoleJob : (call.job ?? ''), window, (control) =>
      cancellableUntilStarted(control, (start) => {
        const record = async (): Promise<unknown> =>
          this.record(action, call, window, await this.begin(reach, control), () => (start(), run()))
        return reach.blockingWords ? record() : this.turns.take(record)
      }),
    )
  }

  private async record(
    kind: Action<unknown, unknown>,
    call: Call,
    window: WindowSession,
    { end, historyFrom }: Begun,
    run: () => unknown,
  ): Promise<unknown> {
    let answer: unknown
    try {
      return (answer = await run())
    } finally {
      const action = await end()
      if (action) {
        const step = {
          id: ++this.lastId,
          label: kind.label(call, action.keyCount, answer),
          subject: kind.subject?.(call) ?? (call.key ? shortName(call.key) : null),
          jump: action.checkpoint && action.clock ? action.clock.by : null,
        }
        this.join(window)
        this.stack.add({ step, action, historyFrom })
        window.emit('undo.recorded', step)
      }
    }
  }

  private async begin(reach: Reach, control: JobControl): Promise<Begun> {
    const { hasDisk, memoryBytes } = this.limits
    const tooLarge = (): Refusal =>
      new Refusal(
        'irreversible',
        t('Undo would need a checkpoint, and without a data folder the store is too large for one.'),
      )
    if (reach.isLarge && !hasDisk && this.engine.keyspace.usedBytes > memoryBytes) throw tooLarge()
    try {
      return { historyFrom: this.history.ring.nextId, end: await this.recorder.begin(reach, control) }
    } catch (error) {
      if (isOutOfMemory(error) && !hasDisk) throw tooLarge()
      if (!(error instanceof TimeError)) throw error
      const cause = error.detail
      throw new Refusal(
        'irreversible',
        t('The checkpoint that undo needs cannot be written: {cause}.', { cause }),
      )
    }
  }

  private async takeBack(
    { direction, step, accepted }: Input<'undo.run'>,
    control: JobControl,
  ): Promise<UndoOutcome> {
    const { stack, history } = this
    const entry = stack.next(direction)
    if (entry?.step.id !== step) throw new Refusal('gone', t('That is no longer the latest action.'))
    const historyFrom = history.ring.nextId
    try {
      const { reversal, passed, unsaved } = await this.recorder.takeBack(entry.action, accepted, control)
      stack.turn(direction, entry, reversal && { step: entry.step, action: reversal, historyFrom })
      if (unsaved) throw unsaved
      return { state: 'done', passed }
    } catch (error) {
      if (error instanceof ChangedSince)
        return { state: 'asks', conflict: await describeConflict(error, history, entry.historyFrom) }
      if (error instanceof TakingBackRefused) throw new Refusal('refused', error.message)
      if (!(error instanceof TooLargeToRebuild)) throw error
      throw new Refusal(
        'invalid',
        t('This would rebuild a value of over 64 MB, and hold up the store for too long.'),
      )
    }
  }

  private join(window: WindowSession): void {
    if (this.windows.has(window)) return
    this.windows.add(window)
    clearTimeout(this.leaving)
    window.onClose(() => {
      this.windows.delete(window)
      if (this.windows.size === 0)
        this.leaving = setTimeout(
          () => void this.turns.take(() => this.stack.clear()),
          graceMilliseconds,
        ).unref()
    })
  }
}
