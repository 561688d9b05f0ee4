import type { Cause } from '../../keyspace/keyspace'
import type { Store } from '../store'
import { TimeError } from './time-error'

/**
 * Makes a change between commands, which `change` must put in the log. Resolves once a kill would not undo it.
 * What the write gate reports meanwhile has this `cause`.
 */
export async function changeDurably(store: Store, cause: Cause, change: () => void): Promise<void> {
  await between(store, cause, () => {
    const failure = store.log?.failure
    if (failure !== undefined) throw new TimeError('disk', `The log cannot be written: ${failure}.`, failure)
    change()
  })
  await store.log?.written().catch((error: unknown) => {
    const { message } = error as Error
    throw new TimeError(
      'unsaved',
      `The change is in the store, but not yet on the disk: ${message}.`,
      message,
    )
  })
  // Blocked clients are not served while the log catches up.
  store.settle()
}

/** Runs `step` as an operation of its own, once no script holds the keyspace. */
export function between<Result>(store: Store, cause: Cause, step: () => Result): Promise<Result> {
  const { keyspace } = store
  return keyspace.hold.whenFree(() => {
    keyspace.readClock()
    keyspace.cause = cause
    try {
      return step()
    } finally {
      keyspace.operation.finish()
      keyspace.cause = undefined
      store.settle()
    }
  })
}

/** For a change that no commands describe, to any of the data and to the clock. */
export function restate({ log }: Store, change: () => void): void {
  if (log) log.restate(change)
  else change()
}
