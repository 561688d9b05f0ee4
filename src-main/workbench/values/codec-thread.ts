import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import type { Coded } from '../../api/values'
import type { codecs } from './codecs'

type Codecs = typeof codecs
type AnswerTo<Name extends keyof Codecs> = Awaited<ReturnType<Codecs[Name]>>

const tooCostly: Coded<never> = { problem: { kind: 'too-costly' } }
const idleMilliseconds = 30_000

/**
 * Runs the codecs off the store's thread, one call at a time, so that no value holds up the apps. The thread
 * is ended when a call takes too long or too much memory, and when it is not used.
 */
export class CodecThread {
  private worker: Worker | undefined
  private turn: Promise<unknown> = Promise.resolve()
  private idle: NodeJS.Timeout | undefined

  constructor(
    private readonly file: string,
    private readonly budget = { milliseconds: 20_000, megabytes: 1024 },
  ) {}

  call<Name extends keyof Codecs>(name: Name, request: Parameters<Codecs[Name]>[0]): Promise<AnswerTo<Name>> {
    const answer = this.turn.then(() => this.ask([name, request]))
    this.turn = answer.catch(() => undefined)
    return answer as Promise<AnswerTo<Name>>
  }

  private async ask(message: unknown): Promise<unknown> {
    clearTimeout(this.idle)
    const { milliseconds, megabytes } = this.budget
    this.worker ??= new Worker(this.file, { resourceLimits: { maxOldGenerationSizeMb: megabytes } })
    this.worker.postMessage(message)
    try {
      const [answer] = (await once(this.worker, 'message', {
        signal: AbortSignal.timeout(milliseconds),
      })) as unknown[]
      this.idle = setTimeout(() => this.stop(), idleMilliseconds).unref()
      this.worker.unref()
      return answer
    } catch (error) {
      this.stop()
      const { code } = error as NodeJS.ErrnoException
      if (code === 'ABORT_ERR' || code === 'ERR_WORKER_OUT_OF_MEMORY') return tooCostly
      throw error
    }
  }

  private stop(): void {
    // It may still run out of memory on its way out, and nobody is waiting to hear that.
    void this.worker?.on('error', () => undefined).terminate()
    this.worker = undefined
  }
}
