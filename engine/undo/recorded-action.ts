import { setImmediate } from 'node:timers/promises'
import type { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import { isReversible, type Change, type KeyEdit } from '../history/change'
import type { ClockSetting } from '../keyspace/store-clock'
import { shiftDeadline } from '../keyspace/time-shift'
import type { Block } from '../memory/heap'
import { dumpValue } from '../persistence/dump'
import type { AutomaticCheckpoint } from '../server/time/checkpoints'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import type { WatchedKeys } from './watched-keys'

/** About what these take beside their bytes. */
export const BYTES_PER_CHANGE = 600
export const BYTES_PER_STEP = 200
const BYTES_PER_WATCH = 80
/** A few milliseconds' work. */
const KEYS_RELEASED_AT_ONCE = 10_000

export interface ClockMove {
  before: ClockSetting
  after: ClockSetting
  /** By how much the time changed, and by how much all expiries moved with it. */
  by: number
  shift: number
  /** `StoreClock.shifted` after it. */
  shifted: number
}

/** What one action did to the store, with enough of what was there before to take it back. */
export class RecordedAction {
  /** The whole store as it was. Without one, `changes` tell what was there. */
  checkpoint: AutomaticCheckpoint | undefined = undefined
  libraries: { before: readonly string[]; after: readonly string[] } | undefined = undefined
  clock: ClockMove | undefined = undefined
  private readonly changes: KeyEdit[] = []
  private capturedBytes = 0
  private readonly touched: Block[] = []
  /** Keys that its jump has brought nearer to their end. They count as touched once they expire. */
  private readonly hastened: Block[] = []
  /** The deadlines that it set, and the keys that those have removed since. */
  private readonly deadlines = new Map<Block, { expiry: Int64; shifted: number }>()
  private readonly expiries = new Map<Block, KeyEdit>()

  constructor(
    readonly serial: number,
    private readonly watched: WatchedKeys,
  ) {}

  get isEmpty(): boolean {
    return this.touched.length === 0 && !this.libraries && !this.clock
  }

  get keyCount(): number {
    return this.touched.length
  }

  /** Apart from its checkpoint. */
  get bytes(): number {
    return this.capturedBytes + (this.touched.length + this.hastened.length) * BYTES_PER_WATCH
  }

  /** Those that taking it back would write. */
  get keys(): Block[] {
    const { watched, serial } = this
    return this.touched.concat(this.hastened.filter((key) => watched.stampOf(key, 'lapsedAt') >= serial))
  }

  /** Those of `keys` that someone else has written since it began. */
  get keysChangedSince(): Block[] {
    const { watched, serial } = this
    return this.keys.filter(
      (key) =>
        watched.stampOf(key, 'changedAt') >= serial ||
        watched.databaseChangedAt[watched.dbOf(key)]! >= serial,
    )
  }

  touch(db: number, key: Bytes): void {
    this.watch(this.touched, this.watched.findOrAdd(db, key))
  }

  touchWatched(entries: readonly Block[]): void {
    for (const entry of entries) this.watch(this.touched, entry)
  }

  hasten(db: number, key: Bytes): void {
    this.watch(this.hastened, this.watched.findOrAdd(db, key))
  }

  capture(change: Change, bytes: number): void {
    if (change.scope !== 'key' || !isReversible(change)) return
    this.changes.push(change)
    this.capturedBytes += bytes + BYTES_PER_CHANGE + change.steps.length * BYTES_PER_STEP
    const { db, key, before, after, shifted } = change
    this.touch(db, key.head)
    if (after?.expiry !== undefined && after.expiry !== before?.expiry)
      this.deadlines.set(this.watched.find(db, key.head), { expiry: after.expiry, shifted })
  }

  /** Keeps a value that is about to go by a deadline of the action's, since undo takes that deadline back. */
  keepIfItsDoing(entry: Block, value: Value, expiry: Int64, shifted: number): void {
    const set = this.deadlines.get(entry)
    if (!set || shiftDeadline(set.expiry, shifted - set.shifted) !== expiry) return
    const content = value instanceof StringValue ? value.bytes.copy() : dumpValue(value)
    const [key, before] = [this.watched.nameOf(entry), content].map((head) => ({ head, length: head.length }))
    this.capturedBytes += content.length + BYTES_PER_CHANGE
    this.expiries.set(entry, {
      ...{ scope: 'key', time: Number(expiry), command: 'expired', isPart: false, omitted: 0, unread: 0 },
      shifted,
      origin: { kind: 'store', name: '', address: '' },
      db: this.watched.dbOf(entry),
      key: key!,
      before: { type: value.type, expiry },
      after: undefined,
      steps: [
        { kind: 'whole', name: undefined, before, after: undefined, was: value.length, is: NaN, at: NaN },
      ],
    })
  }

  /** With the expiries that it caused, of those keys that are still gone. */
  changesNewestFirst(exists: (db: number, key: Bytes) => boolean): KeyEdit[] {
    const expiries = [...this.expiries.values()].filter(({ db, key }) => !exists(db, key.head))
    return this.changes.concat(expiries).reverse()
  }

  async release(): Promise<void> {
    void this.checkpoint?.discard()
    for (const keys of [this.touched, this.hastened]) {
      while (keys.length > 0) {
        this.watched.release(keys.splice(-KEYS_RELEASED_AT_ONCE))
        await setImmediate()
      }
    }
  }

  private watch(list: Block[], entry: Block): void {
    const { watched, serial } = this
    if (watched.stampOf(entry, 'touchedAt') === serial) return
    watched.stamp(entry, 'touchedAt', serial)
    list.push(watched.hold(entry))
  }
}
