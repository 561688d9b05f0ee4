import { Worker } from 'node:worker_threads'
import { createBirpc, type BirpcReturn } from 'birpc'
import type { HostCalls, WorkerCalls } from '../worker/control'

/** A command's garbage dies at once, so a small nursery is as fast as V8's usual one, and 20 MB lighter. */
const maxYoungGenerationSizeMb = 12

/** The thread has ended without being asked to. */
export class WorkerDeath extends Error {
  constructor(readonly reason: string) {
    super(`The store stopped unexpectedly: ${reason}`)
  }
}

/** One life of the store's thread. */
export class StoreWorker {
  readonly calls: BirpcReturn<WorkerCalls, HostCalls>
  readonly stopSignal = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  /** Resolves when the thread has ended, and has let go of its port and files: with null if it was asked to. */
  readonly ended: Promise<WorkerDeath | null>
  private isAskedToExit = false

  constructor(file: string, host: HostCalls) {
    const thread = new Worker(file, { resourceLimits: { maxYoungGenerationSizeMb } })
    this.calls = createBirpc<WorkerCalls, HostCalls>(host, {
      post: (message) => thread.postMessage(message),
      on: (listener) => void thread.on('message', listener),
      eventNames: ['attach', 'fromWindow', 'detach', 'exit'],
      // Loading and saving take as long as they take; the thread's end fails what is pending.
      timeout: -1,
    })
    let cause: Error | undefined
    thread.on('error', (error) => {
      console.error(error)
      cause = error
    })
    this.ended = new Promise((resolve) => {
      thread.once('exit', (code) => {
        const death = new WorkerDeath(cause?.message ?? `exit code ${code}`)
        this.calls.$close(death)
        resolve(this.isAskedToExit && code === 0 ? null : death)
      })
    })
  }

  exit(): Promise<WorkerDeath | null> {
    this.isAskedToExit = true
    if (!this.calls.$closed) void this.calls.exit()
    return this.ended
  }
}
