import { setTimeout as sleep } from 'node:timers/promises'
import type { Target } from '../../../engine'
import { t } from '../../../language'
import type { ServerFacts } from '../../api/server-address'
import type { RemoteSource } from '../../sources/remote'
import { OutcomeUnknown, Unreachable } from '../../sources/remote/errors'
import { SourceError, type Source } from '../../sources/source'
import { Refusal } from '../refusal'

const longestRest = 100

export function isServer(source: Source): source is RemoteSource {
  return 'server' in source
}

export function asServer(source: Source): RemoteSource {
  if (!isServer(source)) throw new Refusal('invalid', t('This works on a server only.'))
  return source
}

/** The newest format that the server is sure to read. One that hides its version gets the oldest. */
export function targetOf({ product, version }: ServerFacts): Target {
  const isFrom = (release: string): boolean => version.localeCompare(release, 'en', { numeric: true }) >= 0
  if (product === 'Valkey') return isFrom('9') ? 'valkey-9' : 'redis-7.2'
  const release = (['8.8', '7.4', '7.2', '7.0'] as const).find(isFrom)
  return release ? `redis-${release}` : 'redis-5'
}

/** The server has answered, and said no. */
export function isRefusal(error: unknown): error is SourceError {
  return error instanceof SourceError && !(error instanceof Unreachable || error instanceof OutcomeUnknown)
}

/** Undefined if the server refuses. */
export function unlessRefused<Result>(asking: Promise<Result>): Promise<Result | undefined> {
  return asking.catch((error: unknown) => {
    if (!isRefusal(error)) throw error
    return undefined
  })
}

/** Leaves the server to its apps between requests: the slower it answers, the longer. */
export class Pace {
  private startedAt = performance.now()

  constructor(private readonly signal: AbortSignal | undefined) {}

  async rest(): Promise<void> {
    await sleep(Math.min((performance.now() - this.startedAt) / 4, longestRest))
    this.signal?.throwIfAborted()
    this.startedAt = performance.now()
  }
}

/** As `Promise.all`, but nothing is still under way when it rejects. */
export async function allEnded<Result>(tasks: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(tasks)
  return Promise.all(tasks)
}
