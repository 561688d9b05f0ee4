import type { Bytes } from '../base/bytes'
import { matchesGlob } from '../base/glob'
import { matches, STEP_KINDS, type Kept, type Origin } from './change'
import { commandAt, DB_AT, decodeOrigin, originAt, Scope, SCOPE_AT } from './record-format'
import { RecordCursor } from './record-reader'

const MOVED = STEP_KINDS.indexOf('moved')

/** A change must pass all that are given. */
export interface ChangeFilter {
  /** One key's timeline, with whatever may have touched it without naming it. */
  key?: { db: number; name: Bytes }
  /** A glob. */
  pattern?: Bytes
  origin?: Origin['kind']
  /** Part of a client's name or address, in either case. */
  client?: string
  /** The start of a command's name, or of a script's, in either case. */
  command?: string
}

export type RecordTest = (page: Buffer, start: number) => boolean

/** Judges records without reading more of them than it must. A gap always passes. */
export function compileFilter(filter: ChangeFilter): RecordTest {
  const tests = [
    keyTest(filter),
    ...(filter.origin || filter.client || filter.command ? [causeTest(filter)] : []),
  ]
  return (page, start) => page[start + SCOPE_AT] === Scope.gap || tests.every((test) => test(page, start))
}

/** A flush or an import shows as one change, or as its keys where keys are sought. */
function keyTest({ key, pattern }: ChangeFilter): RecordTest {
  if (!key && !pattern) return (page, start) => page[start + SCOPE_AT] !== Scope.part
  const isSought = (db: number, name: Kept): boolean =>
    (!key || (db === key.db && matches(name, key.name))) && (!pattern || matchesGlob(pattern, name.head))
  return (page, start) => {
    const db = page[start + DB_AT]!
    const cursor = new RecordCursor(page, start)
    const name = cursor.bytes()
    if (page[start + SCOPE_AT] === Scope.database) {
      const { is: isItemized, at: otherDb } = cursor.step()
      return !isItemized && (!key || key.db === db || key.db === otherDb)
    }
    if (isSought(db, name)) return true
    const move = cursor.nextKind === MOVED && cursor.step()
    return move && isSought(move.at, move.name!)
  }
}

function causeTest(filter: ChangeFilter): RecordTest {
  const [client, command] = [
    filter.client?.toLowerCase() ?? '',
    filter.command?.toLowerCase().replace(' ', '|') ?? '',
  ]
  // A pipeline leaves a run of records from one origin.
  let last: { bytes: Bytes; passes: boolean; namesScript: boolean } | undefined
  return (page, start) => {
    const bytes = originAt(page, start)
    if (!last?.bytes.equals(bytes)) {
      const { kind, name, address, script } = decodeOrigin(bytes)
      last = {
        bytes: bytes.copy(),
        passes: kind === (filter.origin ?? kind) && `${name}\n${address}`.toLowerCase().includes(client),
        namesScript: Object.values(script ?? {}).some((word) => word.toLowerCase().startsWith(command)),
      }
    }
    return last.passes && (last.namesScript || commandAt(page, start).startsWith(command))
  }
}
