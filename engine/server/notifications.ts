import { Bytes } from '../base/bytes'
import type { Dispose } from '../base/dispose'
import type { PubSub } from '../commands/services'
import type { Keyspace } from '../keyspace/keyspace'
import type { KeyChange, WriteListener } from '../keyspace/write-gate'

const CLASS_OF_TYPE = { string: '$', list: 'l', set: 's', hash: 'h', zset: 'z', stream: 't', opaque: 'd' }
const GENERIC_EVENT = /^(del|expire|persist|restore|(rename|move|copy)_(from|to))$/
const CLASS_OF_EVENT: Partial<Record<string, string>> = { expired: 'x', evicted: 'e' }
/** Redis announces no other incidental change, nor those that only rewrite a HyperLogLog. */
const ANNOUNCED_INCIDENTAL = /^(xgroup-|xsetid)/
const UNANNOUNCED = /^(pfcount|pfdebug)$/

/** Publishes keyspace notifications, as `notify-keyspace-events` asks. */
export class Notifications implements WriteListener {
  private classes = ''
  private unsubscribe: Dispose | undefined

  constructor(
    private readonly keyspace: Keyspace,
    private readonly pubSub: PubSub,
  ) {}

  configure(classes: string): void {
    this.classes = classes
    this.unsubscribe?.()
    this.unsubscribe = /[KE]/.test(classes) ? this.keyspace.gate.subscribe(this) : undefined
    this.keyspace.onMiss = classes.includes('m')
      ? (db, key) => this.announce('m', 'keymiss', db, key)
      : undefined
  }

  keyChanged({ db, key, effect, event, type, overwrote, incidental }: KeyChange): void {
    if (effect === 'created') this.announce('n', 'new', db, key)
    if (overwrote) this.announce('o', 'overwritten', db, key)
    if (overwrote && overwrote !== type) this.announce('c', 'type_changed', db, key)
    if (incidental ? !ANNOUNCED_INCIDENTAL.test(event) : UNANNOUNCED.test(event)) return
    this.announce(
      CLASS_OF_EVENT[event] ?? (GENERIC_EVENT.test(event) ? 'g' : CLASS_OF_TYPE[type]),
      event,
      db,
      key,
    )
  }

  private announce(eventClass: string, event: string, db: number, key: Bytes): void {
    const { classes, pubSub } = this
    if (!classes.includes(eventClass)) return
    if (classes.includes('K'))
      pubSub.publish('channel', Bytes.of(`__keyspace@${db}__:${key.toString()}`), Bytes.of(event))
    if (classes.includes('E')) pubSub.publish('channel', Bytes.of(`__keyevent@${db}__:${event}`), key)
  }
}
