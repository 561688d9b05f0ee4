import { Bytes, type SeenCommand } from '../../../engine'
import { t } from '../../../language'
import { fieldOf } from '../replies'
import { SourceError, type Command, type HeardMessage, type KeyEvent, type Notifications } from '../source'
import { ConnectionLost, type Connection, type Outcome } from './connection'
import type { Dialer } from './dialer'
import { errorIn, readMonitorLine } from './raw-replies'
import type { ServerNode } from './server-node'
import { Tap } from './tap'
import type { Topology } from './topology'

/** Generic commands, each type's, expiry and eviction. */
const allClasses = 'g$lshztxe'
const setting = 'notify-keyspace-events'

/** MONITOR on every primary, without Keyglass's own looks. */
export function commandTap(topology: Topology, { table, ownAddresses, timing }: Dialer): Tap<SeenCommand> {
  return new Tap(
    topology,
    () => topology.primaries,
    (connection, emit) =>
      new Promise((resolve, reject) => {
        const timer = setTimeout(() => connection.close(), timing.silence).unref()
        const send = connection.takeReplies((reply) => {
          const seen = readMonitorLine(reply)
          if (seen) return ownAddresses.has(seen.address) ? undefined : emit(seen)
          clearTimeout(timer)
          const error = errorIn(reply)
          if (error) reject(table.learnFrom(['MONITOR'], new Error(error)))
          else resolve()
        })
        void connection.closed.then(() => reject(new ConnectionLost(true, undefined)))
        send(['MONITOR'])
      }),
  )
}

/** A cluster passes each message to all its nodes, so one is enough. No pattern hears a shard channel. */
export function messageTap(topology: Topology, dialer: Dialer): Tap<HeardMessage> {
  return new Tap(
    topology,
    () => [topology.ownerOf(undefined)],
    async (connection, emit) => {
      connection.onMessage((channel, message) =>
        emit({
          channel: Bytes.wrap(channel),
          message: Bytes.wrap(message),
          isSharded: false,
          receivers: null,
        }),
      )
      await ask(connection, dialer, ['PSUBSCRIBE', '*'])
    },
  )
}

/** Undefined unless every primary has them on, and lets this user hear them. */
export async function notificationsOf(
  topology: Topology,
  dialer: Dialer,
): Promise<Notifications | undefined> {
  if (dialer.table.lacks('CONFIG GET')) return undefined
  const classesByNode = new WeakMap<ServerNode, string>()
  const tap = new Tap<KeyEvent>(
    topology,
    () => topology.primaries,
    async (connection, emit, node) => {
      const flags = fieldOf(await ask(connection, dialer, ['CONFIG', 'GET', setting]), setting)
      const classes = flags.replace('A', `${allClasses}d`).replace(/[KE]/g, '')
      if (!classes || !/[KE]/.test(flags))
        throw new SourceError(t('The server sends no keyspace notifications.'))
      const byEvent = flags.includes('E')
      connection.onMessage((channel, message) => {
        const [prefix, db] = /^__key\w+@(\d+)__:/.exec(channel.toString('latin1', 0, 32)) ?? []
        if (!prefix) return
        const [event, key] = byEvent
          ? [channel.subarray(prefix.length), message]
          : [message, channel.subarray(prefix.length)]
        emit({ db: Number(db), key, event: event.toString() })
      })
      await ask(connection, dialer, ['PSUBSCRIBE', byEvent ? '__keyevent@*__:*' : '__keyspace@*__:*'])
      classesByNode.set(node, classes)
    },
  )
  const stop = tap.subscribe(() => undefined)
  try {
    await tap.whenLive()
  } catch {
    return undefined
  } finally {
    stop()
  }
  const isOn = (letter: string): boolean =>
    topology.primaries.every((node) => classesByNode.get(node)?.includes(letter))
  return {
    subscribe: (listener, onGap) => tap.subscribe(listener, onGap),
    whenLive: () => tap.whenLive(),
    get classes() {
      return Array.from(classesByNode.get(topology.primaries[0]!) ?? '')
        .filter(isOn)
        .join('')
    },
    get coversAll() {
      return Array.from(allClasses).every(isOn)
    },
  }
}

async function ask(
  connection: Connection,
  { table }: Dialer,
  command: Command,
): Promise<Outcome | undefined> {
  const [reply] = await connection.send([command])
  if (reply instanceof Error) throw table.learnFrom(command, reply)
  return reply
}
