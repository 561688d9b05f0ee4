import { once } from 'node:events'
import { join } from 'node:path'
import { MessageChannel, Worker } from 'node:worker_threads'
import { createBirpc, type BirpcReturn } from 'birpc'
import type { OwnerCalls, ServerCalls, ServerPlan, Started } from './calls'

/**
 * The servers share one thread. There a test's fake timers and mocks cannot reach them, and they answer while the
 * test waits in `execSync` or at a breakpoint.
 */
let thread: Worker | undefined
const links = new Set<ServerLink>()

function startThread(): Worker {
  // The runner's own flags, such as its loaders, are not for this thread.
  const worker = new Worker(join(import.meta.dirname, 'library-thread.cjs'), { execArgv: [] })
  // Its one message says that it is idle, but a new server may be on its way there.
  worker.on('message', () => {
    if (thread !== worker || links.size > 0) return
    thread = undefined
    void worker.terminate()
  })
  worker.on('error', (cause) => {
    thread = undefined
    for (const link of links) link.end(`The server stopped unexpectedly: ${cause.message}`)
  })
  // It is each server's open channel that keeps the process alive.
  worker.unref()
  return worker
}

/** The test's end of its conversation with one server. */
export class ServerLink {
  private readonly channel = new MessageChannel()
  private readonly server: BirpcReturn<ServerCalls, OwnerCalls>
  private readonly stopSignal = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
  private stuckTicket = 0
  private closing: Promise<void> | undefined
  /** Why no more can be asked. */
  private refusal: string | undefined

  constructor() {
    const { port1: near, port2: far } = this.channel
    this.server = createBirpc<ServerCalls, OwnerCalls>(
      {
        scriptStuck: (ticket) => {
          this.stuckTicket = ticket
          if (this.closing) this.stopStuckScript()
        },
      },
      {
        post: (message) => near.postMessage(message),
        on: (listener) => void near.on('message', listener),
        timeout: -1,
      },
    )
    thread ??= startThread()
    thread.postMessage(far, [far])
    links.add(this)
  }

  /** Leaves nothing open if it fails. */
  async start(plan: ServerPlan): Promise<Started> {
    try {
      return await this.ask((server) => server.start(plan, this.stopSignal))
    } catch (error) {
      await this.close()
      throw error
    }
  }

  /** An error is made anew, to have the caller's stack and realm. */
  async ask<Result>(call: (server: ServerCalls) => Promise<Result>): Promise<Result> {
    if (this.refusal !== undefined) throw new Error(this.refusal)
    try {
      return await call(this.server)
    } catch (error) {
      throw new Error((error as Error).message, { cause: error })
    }
  }

  close(): Promise<void> {
    return (this.closing ??= this.closeServer())
  }

  /** Fails what is pending. */
  end(why: string): void {
    this.refusal = why
    this.server.$close(new Error(why))
    this.channel.port1.close()
    links.delete(this)
  }

  private async closeServer(): Promise<void> {
    if (this.refusal !== undefined) return
    const why = (this.refusal = 'The server has been closed.')
    this.stopStuckScript()
    await this.server.close().finally(() => this.end(why))
    await once(this.channel.port1, 'close')
  }

  /** Such a script may never let the thread hear the call to close. */
  private stopStuckScript(): void {
    Atomics.store(this.stopSignal, 0, this.stuckTicket)
  }
}
