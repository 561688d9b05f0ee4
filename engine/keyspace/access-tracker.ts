import type { Block, Heap } from '../memory/heap'
import { ACCESS_SHIFT, META_WORD } from '../values/cell'
import type { Operation } from './operation'

const ACCESS_MASK = 2 ** (32 - ACCESS_SHIFT) - 1
const OTHER_BITS = 2 ** ACCESS_SHIFT - 1

/** Keeps in each cell when it was last used, in seconds. The 24 bits wrap after 194 days. */
export class AccessTracker {
  constructor(
    private readonly heap: Heap,
    private readonly operation: Operation,
  ) {}

  touch(cell: Block): void {
    if (this.operation.presence === 'normal') this.setIdleSeconds(cell, 0)
  }

  idleSeconds(cell: Block): number {
    return (this.seconds - (this.heap.word(cell, META_WORD) >>> ACCESS_SHIFT)) & ACCESS_MASK
  }

  setIdleSeconds(cell: Block, idle: number): void {
    const others = this.heap.word(cell, META_WORD) & OTHER_BITS
    this.heap.setWord(cell, META_WORD, others | ((this.seconds - idle) << ACCESS_SHIFT))
  }

  private get seconds(): number {
    return Math.floor(this.operation.now / 1000)
  }
}
