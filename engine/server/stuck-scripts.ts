import type { Dispose } from '../base/dispose'
import type { ProgramKind } from '../commands/scripting/services'
import type { Overseer, ScriptRun } from './script-run'

/** A script or function that has run past `busy-reply-threshold`. */
export interface StuckScript {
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
}

/**
 * Tells of a stuck script, and hears that it should stop. Both work from inside the script, since this thread's
 * event loop may never turn again: listeners are called at once, and another thread can write to the signal.
 */
export class StuckScripts implements Overseer {
  current: StuckScript | undefined = undefined
  private lastTicket = 0
  private readonly listeners = new Set<(script: StuckScript | undefined) => void>()

  constructor(private readonly stopSignal: Int32Array | undefined) {}

  subscribe(listener: (script: StuckScript | undefined) => void): Dispose {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  report({ request: { kind, program }, caller, hasWritten }: ScriptRun): void {
    this.announce({ ticket: ++this.lastTicket, kind, name: program.name, client: caller.address, hasWritten })
  }

  isStopAskedFor(): boolean {
    const asked = this.stopSignal && Atomics.load(this.stopSignal, 0)
    return asked === this.lastTicket || asked === STOP_EVERY_SCRIPT
  }

  ended(): void {
    this.announce(undefined)
  }

  private announce(script: StuckScript | undefined): void {
    this.current = script
    for (const listener of this.listeners) listener(script)
  }
}

/** In the stop signal, for a host that is quitting. */
export const STOP_EVERY_SCRIPT = -1
