import { setImmediate, setTimeout } from 'node:timers/promises'
import { processMemory } from '../base/process-memory'

/** A long job that yields wherever it can be paused. */
export type Work<Result = void> = Generator<void, Result, void>

/** Runs the job without pausing. */
export function finish<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
  }
}

/** What is left of a job that was done on the spot. Sharing it saves making a generator for each small value. */
export const NOTHING_LEFT: Work = (function* () {})()

/** A fraction of a millisecond's work, in bytes handled. */
export const STEP_BYTES = 64 * 1024
/** What handling an element costs beyond its bytes. */
const ELEMENT_BYTES = 128

/** Counts work, so that a job yields often enough without reading the time for each element. */
export class Effort {
  private spent = 0

  /** Counts one element, unless it is time to yield. Returns whether it did. */
  trySpend(bytes: number): boolean {
    const spent = this.spent + ELEMENT_BYTES + bytes
    if (spent < STEP_BYTES) this.spent = spent
    return spent < STEP_BYTES
  }

  /** Counts one element, and returns whether it is time to yield. */
  spend(bytes = 0): boolean {
    if ((this.spent += ELEMENT_BYTES + bytes) < STEP_BYTES) return false
    this.spent = 0
    return true
  }
}

export interface Progress {
  /** From 0 to 1. */
  fraction: number
  keys: number
}

export interface JobControl {
  /** Ends the job with the signal's reason, leaving everything as it was. */
  signal?: AbortSignal
  /** Called between slices. */
  onProgress?: (progress: Progress) => void
}

/** For a job that reads into memory: it ends with `outOfMemory` when there is none left to spare. */
export function withinMemory<Control extends JobControl>(control: Control): Control {
  const onProgress = (progress: Progress): void => {
    processMemory.expectRoom('file')
    control.onProgress?.(progress)
  }
  return { ...control, onProgress }
}

const SLICE_MILLISECONDS = 3

/** Shares the thread between a job and the apps on the port. */
export class Slices {
  private endsAt = performance.now() + SLICE_MILLISECONDS

  constructor(
    private readonly control: JobControl,
    private readonly progress: () => Progress,
  ) {}

  get isOver(): boolean {
    return performance.now() >= this.endsAt
  }

  async next(): Promise<void> {
    this.control.onProgress?.(this.progress())
    await setImmediate()
    this.control.signal?.throwIfAborted()
    this.endsAt = performance.now() + SLICE_MILLISECONDS
  }
}

const BACKGROUND_SLICE_MILLISECONDS = 0.2
/** A slice is at least this part of the rest before it, so that a job ends however long the others' turns are. */
const BACKGROUND_SHARE = 1 / 6

/** For a job that nobody waits for. It holds the thread only briefly, and rests whenever commands have come. */
export class BackgroundSlices {
  private endsAt = performance.now() + BACKGROUND_SLICE_MILLISECONDS
  private commandsSeen = 0

  constructor(
    private readonly signal: AbortSignal | undefined,
    private readonly commandCount: () => number,
  ) {}

  get isOver(): boolean {
    return performance.now() >= this.endsAt
  }

  async next(): Promise<void> {
    const pausedAt = performance.now()
    await setImmediate()
    if (this.commandCount() !== this.commandsSeen) {
      await setTimeout(1)
      // Timers run before the sockets are read, and what waits there goes first.
      await setImmediate()
    }
    this.signal?.throwIfAborted()
    this.commandsSeen = this.commandCount()
    const now = performance.now()
    const share = Math.min((now - pausedAt) * BACKGROUND_SHARE, SLICE_MILLISECONDS)
    this.endsAt = now + Math.max(share, BACKGROUND_SLICE_MILLISECONDS)
  }
}
