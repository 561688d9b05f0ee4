import type { Dispose } from '../base/dispose'
import type { Store } from '../server/store'
import { Audience, type Subscriber, type Writer } from './audience'
import type { Change } from './change'
import { readChange } from './record-reader'
import { RecordWriter } from './record-writer'
import { Recorder } from './recorder'

const PAGE_BYTES = 16 * 1024

interface ChangeListener extends Pick<Subscriber, 'limit' | 'bulkLimit' | 'takes'> {
  /** The change is the listener's to keep, and takes about so many bytes. It must not write to the store. */
  onChange(change: Change, bytes: number): void
}

/** Captures changes with enough of what was there before to take them back. With no subscriber, it does nothing. */
export class ChangeCapture {
  private writers: readonly Writer[] = []
  private recorder: Recorder | undefined

  constructor(private readonly store: Store) {}

  /** Not from within a command. With `gap`, the first record says that changes were missed. */
  subscribe(subscriber: Subscriber, gap?: { since: number; missed: number }): Dispose {
    const writer = new RecordWriter(subscriber)
    this.setWriters([...this.writers, writer])
    if (gap) this.recorder?.recordGap(writer, gap.since, gap.missed)
    return () => this.setWriters(this.writers.filter((other) => other !== writer))
  }

  /** As `subscribe`, for one that takes few enough changes to have each as an object. */
  listen(listener: ChangeListener): Dispose {
    return this.subscribe({
      ...listener,
      newPage: (bytes) => Buffer.allocUnsafeSlow(Math.max(bytes, PAGE_BYTES)),
      onRecord: (page, start, end) => listener.onChange(readChange(page, start), end - start),
    })
  }

  private setWriters(writers: readonly Writer[]): void {
    const { store } = this
    this.recorder?.finish()
    this.writers = writers
    this.recorder =
      writers.length > 0 ? new Recorder(store.keyspace, new Audience(store, writers)) : undefined
    store.keyspace.operation.recorder = this.recorder
  }
}
