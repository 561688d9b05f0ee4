import type { ProgramKind } from '../../commands/scripting/services'
import type { Overseer, ScriptRun } from './script-run'

/** A script or function that has run past `busy-reply-threshold`. */
interface StuckScript {
  /**
   * Stops it, when stored in the stop signal. It changes when the script first writes, so that a Stop
   * which was promised to leave nothing behind cannot leave something.
   */
  ticket: number
  kind: ProgramKind
  /** A script's is its SHA-1. */
  name: string
  /** The address of the client that sent it. */
  client: string
  hasWritten: boolean
  /** Stopping it takes back what it has written. That needs the log. */
  isUndoable: boolean
}

/** Both work from inside the script, since this thread's event loop may never turn again. */
export interface StuckScriptOptions {
  /** Hears of a stuck script, and of its end. It must not use the store. */
  onStuckScript?: (script: StuckScript | undefined) => void
  /** On shared memory. Another thread stops a stuck script by storing its ticket here. */
  stopSignal?: Int32Array
}

/** Tells the program around the store of a stuck script, and hears when that should stop. */
export class StuckScripts implements Overseer {
  private lastTicket = 0

  constructor(private readonly options: StuckScriptOptions) {}

  report({ request: { kind, program }, caller, hasWritten, logMark }: ScriptRun): void {
    const ticket = ++this.lastTicket
    this.options.onStuckScript?.({
      ticket,
      kind,
      name: program.name,
      client: caller.address,
      hasWritten,
      isUndoable: logMark !== undefined,
    })
  }

  isStopAskedFor(): boolean {
    const { stopSignal } = this.options
    return stopSignal !== undefined && Atomics.load(stopSignal, 0) === this.lastTicket
  }

  ended(): void {
    this.options.onStuckScript?.(undefined)
  }
}
