import type { Effort } from '../pacing/effort'
import type { OpenKey, Size } from './open-key'

/** A search goes this far for each request, and the window asks on until it ends or the filter changes. */
const stepsPerRequest = 200
const stepsPerRequestToServer = 10

/** One reading of a key from end to end, taken some steps at a time. */
export interface Pass {
  readonly effort: Effort
  /** The key's `heardVersion`, when the pass began. */
  readonly version: number
  readonly lengthAtStart: number
  readonly done: boolean
  advance(size: Size, steps: number): Promise<void>
}

/** Three ways to keep a pass current. Each answers with `askAgainIn`. */
export class Passes<Kind extends Pass> {
  shown: Kind
  private next: Kind | null = null

  constructor(
    private readonly key: OpenKey,
    private readonly begin: (length: number) => Kind,
    { length }: Size,
  ) {
    this.shown = begin(length)
  }

  /** A small collection is read whole after every change. */
  async redo(size: Size): Promise<null> {
    // Not every write to a server is heard of.
    const isDue = this.isStale() || (this.key.source.server && this.shown.effort.rest === 0)
    const pass = isDue ? this.begin(size.length) : this.shown
    await pass.advance(size, Infinity)
    this.shown = pass
    return null
  }

  /** The checkpoints of a large one serve until it has doubled or halved. */
  stretch({ length }: Size): null {
    if (Math.abs(Math.log2(length / this.shown.lengthAtStart)) >= 1) this.shown = this.begin(length)
    return null
  }

  /** The matches in a large one stay on show while, after a rest, it is searched again. */
  async search(size: Size): Promise<number | null> {
    if (this.shown.done && this.isStale() && this.shown.effort.rest === 0)
      this.next ??= this.begin(size.length)
    const pass = this.next ?? this.shown
    await pass.advance(size, this.key.source.server ? stepsPerRequestToServer : stepsPerRequest)
    if (!pass.done) return 0
    this.shown = pass
    this.next = null
    return this.isStale() ? pass.effort.rest : null
  }

  private isStale(): boolean {
    return this.shown.version !== this.key.heardVersion
  }
}

/** Whether all of a collection's bytes can be read again after each change. */
export function isLight({ length, batch }: Size): boolean {
  return length <= 8 * batch
}
