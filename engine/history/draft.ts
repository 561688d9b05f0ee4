import type { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import { dumpValue } from '../persistence/dump'
import type { TypeName } from '../values/cell'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { destroyValue } from '../values/value-types'
import { growthOf, type KeyState, type Step } from './change'
import { openKept } from './kept-value'
import { rewind } from './rewind'
import { stands } from './standing'
import { commandsUndoing, type Words } from './step-commands'

/** Rebuilding holds the store, for about a second at this size. */
const LARGEST_REBUILT = 64 * 2 ** 20

export class TooLargeToRebuild extends Error {}

/** One key on its way back: where it started, and the steps that have been taken back since. */
export class Draft {
  /** Undefined while there is no such key. */
  type: TypeName | undefined
  /** Of a collection, and right only while every step `holds`. */
  length: number
  /** The key as it is in the store, or a whole value that was kept. */
  private base: { live: Value } | { kept: Bytes } | undefined
  private steps: Step[] = []
  /** How many of the steps have been written, or -1 if the base has yet to be. */
  private written = 0
  private readonly checked = new Set<string>()

  constructor(
    private readonly space: ValueSpace,
    live: Value | undefined,
    public expiry: Int64 | undefined,
  ) {
    this.type = live?.type
    this.length = live?.length ?? 0
    this.base = live && { live }
  }

  /** Only the latest step on each element can be held against the store. A position is of the whole value. */
  holds(step: Step): boolean {
    const subject = step.name ? `${step.kind}:${step.name.head.toString()}` : ''
    const isLatest = !this.checked.has(subject) && (step.kind !== 'whole' || this.steps.length === 0)
    this.checked.add(subject)
    return !isLatest || !this.base || !('live' in this.base) || stands(this.base.live, step)
  }

  /** From what a `whole` step kept. Without one, a key that exists is empty. */
  startOver(state: KeyState | undefined, whole?: Step): void {
    this.type = state?.type
    this.expiry = state?.expiry
    this.base = whole?.before && { kept: whole.before.head }
    this.length = whole?.was || 0
    this.steps = []
    this.written = -1
  }

  takeBack(step: Step): void {
    this.steps.push(step)
    this.length -= growthOf(step)
  }

  /** The commands that bring the key from where the last call left it to here, but for its expiry. */
  write(key: Bytes, keepsExpiry: (time: number) => boolean): Words[] {
    const { base, type, written } = this
    const undoing = this.steps
      .slice(Math.max(written, 0))
      .map((step) =>
        step.kind === 'item' && step.at >= this.length ? undefined : commandsUndoing(key, step, keepsExpiry),
      )
    this.written = this.steps.length
    if (!undoing.every((commands) => commands !== undefined)) return [this.rebuild(key, type!)]
    if (written >= 0) return undoing.flat()
    return [base && 'kept' in base ? setting(key, type!, base.kept) : ['DEL', key], ...undoing.flat()]
  }

  private rebuild(key: Bytes, type: TypeName): Words {
    const { base, space } = this
    const start = base && ('live' in base ? base.live : openKept(space, type, base.kept))
    if (base && 'live' in base && type !== 'string' && base.live.payloadBytes > LARGEST_REBUILT)
      throw new TooLargeToRebuild()
    const value = rewind(space, type, start, this.steps)
    const content = value instanceof StringValue ? value.bytes.copy() : !value.isEmpty && dumpValue(value)
    destroyValue(value)
    if (start && 'kept' in base) destroyValue(start)
    return content ? setting(key, type, content) : ['DEL', key]
  }
}

function setting(key: Bytes, type: TypeName, content: Bytes): Words {
  return type === 'string' ? ['SET', key, content] : ['RESTORE', key, 0, content, 'REPLACE']
}
