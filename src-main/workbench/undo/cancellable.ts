import type { JobControl } from '../../../engine'

/**
 * For work that may wait long for its turn, behind a large action or a stuck script. Until it calls `start`, a cancel
 * rejects at once, and `start` then throws. After that, a cancel is the work's own matter.
 */
export function cancellableUntilStarted<Result>(
  { signal }: JobControl,
  work: (start: () => void) => Promise<Result>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => reject(signal?.reason as Error)
    signal?.addEventListener('abort', giveUp)
    work(() => {
      signal?.throwIfAborted()
      signal?.removeEventListener('abort', giveUp)
    }).then(resolve, reject)
  })
}
