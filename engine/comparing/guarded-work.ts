import type { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { finish, type Slices, type Work } from '../persistence/work'

/** Runs `work` in slices, each at a moment when no script holds a keyspace, and with their clocks read. */
export async function runInSlices<Result>(
  keyspaces: Keyspace[],
  slices: Slices,
  work: Work<Result>,
): Promise<Result> {
  try {
    for (; ; await slices.next()) {
      for (let held; (held = keyspaces.find(({ hold }) => hold.isHeld));)
        await held.hold.whenFree(() => undefined)
      for (const keyspace of keyspaces) keyspace.readClock()
      do {
        const step = work.next()
        if (step.done) return step.value
      } while (!slices.isOver)
    }
  } finally {
    work.return(undefined as Result)
  }
}

/** Lets `work` read one key across pauses: if the key is about to change, the rest of it is done there and then. */
export function* whileUnchanged<Result>(
  keyspaces: Keyspace[],
  db: number,
  key: Bytes,
  work: Work<Result>,
): Work<Result> {
  let step = work.next()
  if (step.done) return step.value
  const hurry = (changedDb: number, changedKey = key): void => {
    if (!step.done && changedDb === db && changedKey.equals(key)) step = { done: true, value: finish(work) }
  }
  const subscriptions = keyspaces.map(({ gate }) =>
    gate.subscribe({ beforeKeyChange: hurry, beforeDatabaseChange: hurry }),
  )
  try {
    for (;;) {
      yield
      const current = step as IteratorResult<void, Result>
      step = current.done ? current : work.next()
      if (step.done) return step.value
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe()
    work.return(undefined as Result)
  }
}
