import type { Engine, JobControl } from '../../../engine'

/** A move of the clock that can be taken back, until it is discarded. */
export interface Jump {
  readonly ms: number
  /** How many commands have changed data since. Undoing takes those back too. */
  writesSince(): number
  /** Brings back the data, with its deadlines, and the clock as they were. */
  undo(control?: JobControl): Promise<void>
  discard(): Promise<void>
}

export async function jump(engine: Engine, ms: number, control: JobControl = {}): Promise<Jump> {
  const { gate } = engine.keyspace
  const { writeCount } = gate
  const checkpoint = await engine.checkpoints.takeAutomatic(control)
  try {
    await engine.clock.advance(ms)
  } catch (error) {
    await checkpoint.discard()
    throw error
  }
  return {
    ms,
    writesSince: () => gate.writeCount - writeCount,
    undo: (control) => checkpoint.restore({ ...control, withClock: true }),
    discard: () => checkpoint.discard(),
  }
}
