import { SAME_FIELDS } from '../structures/stream/node'
import type { PieceRole } from './packed-block'

/**
 * Names a listpack's entries in turn. What comes next can depend on an entry, as on a count of fields:
 * `lastNumber` reads the one that was named last.
 */
export type EntryRoles = (lastNumber: () => number) => Iterator<PieceRole, never>

export function repeating(...roles: PieceRole[]): EntryRoles {
  return function* () {
    for (;;) yield* roles
  }
}

/** See `StreamNode`. */
export function* streamNodeRoles(lastNumber: () => number): Iterator<PieceRole, never> {
  yield* ['liveCount', 'deletedCount', 'fieldCount']
  const sharedFields = lastNumber()
  yield* times(sharedFields, 'field')
  yield 'masterEnd'
  for (;;) {
    yield 'flags'
    const sharesFields = (lastNumber() & SAME_FIELDS) !== 0
    yield* ['msOffset', 'sequenceOffset']
    if (sharesFields) yield* times(sharedFields, 'value')
    else {
      yield 'fieldCount'
      yield* times(lastNumber(), 'field', 'value')
    }
    yield 'backCount'
  }
}

function* times(count: number, ...roles: PieceRole[]): Generator<PieceRole, void> {
  while (count-- > 0) yield* roles
}
