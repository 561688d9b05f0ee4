import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { Keyspace } from '../keyspace/keyspace'
import { shiftTimes } from '../keyspace/time-shift'
import { restoreValue } from '../persistence/dump'
import type { Value } from '../values/value'
import { destroyValue } from '../values/value-types'
import { ArrivingKey } from './arriving-key'

/** What a key costs in the tables that find it, roughly. */
const INDEX_BYTES = 16

/** Fills a keyspace that nobody else uses yet with keys that come from a server. */
export class KeyReceiver {
  /** What the keys take so far, with those that are still arriving. */
  bytes = 0
  private readonly keptExpired: boolean

  constructor(private readonly keyspace: Keyspace) {
    this.keptExpired = keyspace.keepsExpired
    // Until `finish`, the times are by another clock.
    keyspace.keepsExpired = true
  }

  get keys(): number {
    return this.keyspace.size
  }

  has(db: number, key: Bytes): boolean {
    return this.keyspace.databases[db]!.has(key)
  }

  /** The value in what DUMP returned, or undefined if that is in a format that is not known here. */
  unpack(key: Bytes, payload: Buffer): Value | undefined {
    const value = restoreValue(Bytes.wrap(payload), this.keyspace.space, key, -Infinity)
    return typeof value === 'string' ? undefined : value
  }

  /** `fill` calls `grew` after each piece that it adds. If it rejects, nothing is left of the value. */
  async assemble(
    key: Bytes,
    type: string,
    fill: (arriving: ArrivingKey, grew: () => void) => Promise<void>,
  ): Promise<Value> {
    const arriving = new ArrivingKey(this.keyspace.space, key, type)
    let counted = 0
    try {
      await fill(arriving, () => {
        this.bytes += arriving.memoryBytes - counted
        counted = arriving.memoryBytes
      })
      return arriving.finish()
    } catch (error) {
      arriving.abandon()
      throw error
    } finally {
      this.bytes -= counted
    }
  }

  put(db: number, key: Bytes, value: Value, expiry: Int64 | undefined): void {
    if (value.isEmpty || this.has(db, key)) return destroyValue(value)
    this.bytes += value.memoryBytes + INDEX_BYTES
    this.keyspace.databases[db]!.put(key, value, expiry, 'restore')
  }

  addLibrary(source: Buffer): void {
    this.keyspace.libraries.adopt(Bytes.wrap(source))
  }

  /** `skew` is how far the server's clock is ahead of real time, which the keys go by from here on. */
  finish(skew: number): void {
    shiftTimes(this.keyspace, -skew)
    this.keyspace.keepsExpired = this.keptExpired
    this.keyspace.readClock()
  }
}
