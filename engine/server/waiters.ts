import { Bytes } from '../base/bytes'
import type { Clock } from '../keyspace/clock'
import type { BlockedClients } from './blocked-clients'

interface Waiter {
  id: number
  name: string
  address: string
  words: Uint8Array[]
  /** Both are milliseconds. `left` is null without a timeout. */
  waited: number
  left: number | null
}

type ClientWait = Pick<Waiter, 'waited' | 'left'> & { keys: readonly Bytes[] }

/** Who is blocked on which key, which no command tells. */
export class Waiters {
  constructor(
    private readonly blocked: BlockedClients,
    private readonly clock: Clock,
  ) {}

  /** `first` is in the order of serving. */
  on(db: number, key: Uint8Array, most: number): { total: number; first: Waiter[] } {
    const sessions = [...(this.blocked.keys.find(db, Bytes.wrap(Buffer.from(key)))?.members ?? [])]
    const now = this.clock.now()
    const first = sessions.slice(0, most).map((session) => {
      const { id, name, address, args, lastActive } = session
      const left = this.blocked.timeLeftOf(session)
      const words = args.all.map((word) => word.view())
      return { id, name, address, words, waited: Math.max(0, now - lastActive), left }
    })
    return { total: sessions.length, first }
  }

  /** What these clients wait on, by their IDs. */
  of(ids: ReadonlySet<number>): Map<number, ClientWait> {
    const waits = new Map<number, ClientWait>()
    for (const [session, { keys }] of this.blocked.waits()) {
      if (!ids.has(session.id)) continue
      const waited = Math.max(0, this.clock.now() - session.lastActive)
      waits.set(session.id, { keys, waited, left: this.blocked.timeLeftOf(session) })
    }
    return waits
  }

  awaitedKeys(db: number, most: number): { key: Uint8Array; clients: number }[] {
    const keys = []
    for (const { key, members } of this.blocked.keys.inDatabase(db)) {
      if (keys.push({ key: key.view(), clients: members.size }) === most) break
    }
    return keys
  }
}
