import { setImmediate } from 'node:timers/promises'
import type { Block } from '../../memory/heap'

const SLICE_MILLISECONDS = 1

/**
 * The large keys that clients are waiting to change. While there are any, the writing goes on at full speed, into
 * memory, so that nobody waits for a slow disk or a job's rests.
 */
export class AwaitedKeys {
  private readonly callbacks = new Map<Block, (() => void)[]>()
  private isHurrying = false

  /** `step` works towards `first`, and does not throw. */
  constructor(private readonly step: () => void) {}

  /** The cell of the key that has been awaited longest. */
  get first(): Block | undefined {
    return this.callbacks.keys().next().value
  }

  add(cell: Block, onWritten: () => void): void {
    const callbacks = this.callbacks.get(cell) ?? []
    callbacks.push(onWritten)
    this.callbacks.set(cell, callbacks)
    if (!this.isHurrying) void this.hurry()
  }

  release(cell: Block): void {
    for (const callback of this.callbacks.get(cell) ?? []) callback()
    this.callbacks.delete(cell)
  }

  releaseAll(): void {
    for (const cell of this.callbacks.keys()) this.release(cell)
  }

  private async hurry(): Promise<void> {
    this.isHurrying = true
    do {
      await setImmediate()
      const endsAt = performance.now() + SLICE_MILLISECONDS
      while (this.first !== undefined && performance.now() < endsAt) this.step()
    } while (this.first !== undefined)
    this.isHurrying = false
  }
}
