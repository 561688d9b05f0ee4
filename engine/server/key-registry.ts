import { createHash } from 'node:crypto'
import type { Bytes } from '../base/bytes'
import type { Dispose } from '../base/dispose'
import { DATABASE_COUNT } from '../keyspace/keyspace'
import type { WriteGate, WriteListener } from '../keyspace/write-gate'

export interface KeyInterest<Member> {
  readonly db: number
  readonly key: Bytes
  /** In the order they came. */
  readonly members: Set<Member>
}

/** V8 hashes a longer string by its length alone, and cannot hold the longest keys at all. */
const LONGEST_PLAIN_NAME = 1024

function nameOf(key: Bytes): string {
  // The prefix is no byte, so no plain name can equal a digest.
  return key.length <= LONGEST_PLAIN_NAME
    ? key.toString()
    : `\u0100${createHash('sha256').update(key.view()).digest('hex')}`
}

/** Who is interested in which keys. It listens at the write gate only while somebody is. */
export class KeyRegistry<Member> {
  /** Keys that have a member. */
  size = 0
  private readonly byDatabase = Array.from(
    { length: DATABASE_COUNT },
    () => new Map<string, KeyInterest<Member>>(),
  )
  private unsubscribe: Dispose | undefined

  constructor(
    private readonly gate: WriteGate,
    private readonly listener: WriteListener,
  ) {}

  find(db: number, key: Bytes): KeyInterest<Member> | undefined {
    const interests = this.byDatabase[db]!
    return interests.size === 0 ? undefined : interests.get(nameOf(key))
  }

  inDatabase(db: number): Iterable<KeyInterest<Member>> {
    return this.byDatabase[db]!.values()
  }

  add(db: number, key: Bytes, member: Member): KeyInterest<Member> {
    let interest = this.find(db, key)
    if (!interest) {
      interest = { db, key: key.copy(), members: new Set() }
      this.byDatabase[db]!.set(nameOf(key), interest)
      if (this.size++ === 0) this.unsubscribe = this.gate.subscribe(this.listener)
    }
    interest.members.add(member)
    return interest
  }

  remove({ db, key, members }: KeyInterest<Member>, member: Member): void {
    if (!members.delete(member) || members.size > 0) return
    this.byDatabase[db]!.delete(nameOf(key))
    if (--this.size === 0) this.unsubscribe?.()
  }
}
