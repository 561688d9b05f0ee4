import { Bytes } from '../base/bytes'
import type { Dispose } from '../base/dispose'
import { matchesGlob, patternTooCostly } from '../base/glob'
import type { ChannelKind, PubSub } from '../commands/services'
import type { Session } from './session'

const MESSAGE_TYPES = {
  channel: Bytes.of('message'),
  pattern: Bytes.of('pmessage'),
  shard: Bytes.of('smessage'),
}

export interface SeenMessage {
  /** These two are good only until the listener returns. */
  channel: Bytes
  message: Bytes
  isSharded: boolean
  /** What PUBLISH answered. */
  receivers: number
}

export type MessageListener = (message: SeenMessage) => void

export class Channels implements PubSub {
  readonly subscribers: Record<ChannelKind, Map<string, Set<Session>>> = {
    channel: new Map(),
    pattern: new Map(),
    shard: new Map(),
  }
  private readonly listeners = new Set<MessageListener>()

  /** A listener hears every message, and is no subscriber: apps cannot tell that it is there. */
  listen(listener: MessageListener): Dispose {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  subscribe(session: Session, kind: ChannelKind, name: string): void {
    const subscribers = this.subscribers[kind]
    subscribers.set(name, (subscribers.get(name) ?? new Set()).add(session))
    if (session.subscriptions[kind].has(name)) return
    session.subscriptions[kind].add(name)
    session.subscriptionCount++
  }

  unsubscribe(session: Session, kind: ChannelKind, name: string): void {
    if (!session.subscriptions[kind].delete(name)) return
    session.subscriptionCount--
    const sessions = this.subscribers[kind].get(name)!
    sessions.delete(session)
    if (sessions.size === 0) this.subscribers[kind].delete(name)
  }

  unsubscribeAll(session: Session): void {
    for (const kind of ['channel', 'pattern', 'shard'] as const) {
      for (const name of session.subscriptions[kind]) this.unsubscribe(session, kind, name)
    }
  }

  publish(kind: 'channel' | 'shard', channel: Bytes, message: Bytes): number {
    const receivers = this.deliverAll(kind, channel, message)
    for (const listener of this.listeners)
      listener({ channel, message, isSharded: kind === 'shard', receivers })
    return receivers
  }

  private deliverAll(kind: 'channel' | 'shard', channel: Bytes, message: Bytes): number {
    let received = deliver(this.subscribers[kind].get(channel.toString()), [
      MESSAGE_TYPES[kind],
      channel,
      message,
    ])
    if (kind === 'shard') return received
    for (const [name, sessions] of this.subscribers.pattern) {
      const pattern = Bytes.of(name)
      try {
        if (matchesGlob(pattern, channel))
          received += deliver(sessions, [MESSAGE_TYPES.pattern, pattern, channel, message])
      } catch (error) {
        if (error !== patternTooCostly) throw error
        // The publisher is not to blame, and a subscriber must not miss a message without knowing.
        for (const session of sessions) session.kill()
      }
    }
    return received
  }
}

function deliver(sessions: Set<Session> | undefined, items: Bytes[]): number {
  const count = sessions?.size ?? 0
  for (const session of sessions ?? []) session.push(items)
  return count
}
