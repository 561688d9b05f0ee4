import type { Block, Heap } from '../../memory/heap'

/** Allocates for the many parts of one stream, and keeps their total. */
export class Footprint {
  bytes = 0

  constructor(readonly heap: Heap) {}

  allocate(size: number): Block {
    const block = this.heap.allocate(size)
    this.bytes += this.heap.capacity(block)
    return block
  }

  resize(block: Block, size: number): Block {
    return this.measure(() => this.heap.resize(block, size))
  }

  free(block: Block): void {
    this.bytes -= this.heap.capacity(block)
    this.heap.free(block)
  }

  /** For a change that goes to the heap directly. It must not also use this object. */
  measure<Result>(change: () => Result): Result {
    const before = this.heap.allocatedBytes
    const result = change()
    this.bytes += this.heap.allocatedBytes - before
    return result
  }
}
