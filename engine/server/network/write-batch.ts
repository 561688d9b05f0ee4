import { MOST_IDLE_SLABS } from '../../protocol/output-buffer'

export interface Sender {
  send(): void
}

/**
 * Holds replies until every socket that was ready has been read. Waking a sleeping client costs more than a
 * write does, and a client with many connections is then woken once for all of them.
 */
export class WriteBatch {
  private waiting: Sender[] = []
  private isScheduled = false

  /** `beforeSending` makes true what the replies say. */
  constructor(private readonly beforeSending: () => void) {}

  add(sender: Sender): void {
    // Each holds a slab meanwhile.
    if (this.waiting.push(sender) === MOST_IDLE_SLABS) return this.send()
    if (this.isScheduled) return
    this.isScheduled = true
    setImmediate(() => {
      this.isScheduled = false
      this.send()
    })
  }

  private send(): void {
    const { waiting } = this
    this.waiting = []
    this.beforeSending()
    for (const sender of waiting) sender.send()
  }
}
