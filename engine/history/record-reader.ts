import { Bytes } from '../base/bytes'
import { int64FromHalves } from '../base/int64'
import { TYPE_TAGS, type TypeName } from '../values/cell'
import { DATABASE_EDITS, STEP_KINDS, type Change, type Kept, type KeyState, type Step } from './change'
import * as Format from './record-format'

const TYPES: TypeName[] = []
for (const [type, tag] of Object.entries(TYPE_TAGS)) TYPES[tag] = type as TypeName

/** Reads what follows a record's origin, in order. */
export class RecordCursor {
  private at: number
  private readonly end: number

  constructor(
    private readonly page: Buffer,
    start: number,
  ) {
    this.at = start + Format.HEADER_BYTES + page.readUInt16LE(start + Format.ORIGIN_LENGTH_AT)
    this.end = start + page.readUInt32LE(start + Format.LENGTH_AT)
  }

  /** The number of the next step's kind. */
  get nextKind(): number | undefined {
    return this.at < this.end ? this.page[this.at] : undefined
  }

  bytes(): Kept {
    const stored = this.page.readUInt32LE(this.at)
    const from = this.at + 4
    this.at = from + (stored < Format.CUT ? stored : Format.HEAD_BYTES)
    return { head: new Bytes(this.page, from, this.at), length: stored % Format.CUT }
  }

  step(): Step {
    const kind = STEP_KINDS[this.page[this.at]!]!
    const has = this.page[this.at + 1]!
    this.at += 2
    return {
      kind,
      name: has & Format.Has.name ? this.bytes() : undefined,
      before: has & Format.Has.before ? this.bytes() : undefined,
      after: has & Format.Has.after ? this.bytes() : undefined,
      was: has & Format.Has.was ? this.number() : NaN,
      is: has & Format.Has.is ? this.number() : NaN,
      at: has & Format.Has.at ? this.number() : NaN,
    }
  }

  private number(): number {
    return this.page.readDoubleLE((this.at += 8) - 8)
  }
}

/** The change's bytes are ranges of the page. */
export function readChange(page: Buffer, start: number, mostSteps = Infinity): Change {
  const circumstances = {
    time: page.readDoubleLE(start + Format.TIME_AT),
    shifted: page.readDoubleLE(start + Format.SHIFTED_AT),
    origin: Format.decodeOrigin(Format.originAt(page, start)),
    command: Format.commandAt(page, start),
    db: page[start + Format.DB_AT]!,
  }
  const scope = page[start + Format.SCOPE_AT]
  const cursor = new RecordCursor(page, start)
  const key = cursor.bytes()
  if (scope === Format.Scope.database) {
    const kind = DATABASE_EDITS[cursor.nextKind!]!
    const { was, is, at } = cursor.step()
    return {
      ...circumstances,
      scope: 'database',
      kind,
      keys: was,
      isItemized: is === 1,
      otherDb: at,
      checkpoint: key.head.view().toString(),
    }
  }
  if (scope === Format.Scope.gap) {
    const { was, is } = cursor.step()
    return { ...circumstances, scope: 'gap', since: was, missed: is }
  }
  const steps: Step[] = []
  while (cursor.nextKind !== undefined && steps.length < mostSteps) steps.push(cursor.step())
  return {
    ...circumstances,
    scope: 'key',
    isPart: scope === Format.Scope.part,
    key,
    before: readState(page, start + Format.TYPE_BEFORE_AT, start + Format.EXPIRY_BEFORE_AT),
    after: readState(page, start + Format.TYPE_AFTER_AT, start + Format.EXPIRY_AFTER_AT),
    steps,
    omitted: page.readUInt32LE(start + Format.OMITTED_AT),
    unread: page.readUInt32LE(start + Format.STEPS_AT) - steps.length,
  }
}

/** For a page that will be written over. */
export function copyChange(page: Buffer, start: number): Change {
  return readChange(Buffer.from(page.subarray(start, start + page.readUInt32LE(start + Format.LENGTH_AT))), 0)
}

function readState(page: Buffer, typeAt: number, expiryAt: number): KeyState | undefined {
  const type = TYPES[page[typeAt]!]
  const expiry = int64FromHalves(page.readInt32LE(expiryAt + 4), page.readInt32LE(expiryAt))
  return type && { type, expiry: expiry === 0 ? undefined : expiry }
}
