import { Bytes } from '../../base/bytes'
import type { Keyspace } from '../../keyspace/keyspace'
import type { KeyChange } from '../../keyspace/write-gate'
import { NO_BLOCK } from '../../memory/heap'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import { dumpValue } from '../../persistence/dump'
import type { Reply } from '../../protocol/reply-reader'
import { valueAt } from '../../values/value-types'
import type { CommandContext } from '../context'

/** What a command has just done. */
export interface Outcome {
  /** As the write gate reported them, without expiries. Their keys stay valid. */
  readonly changes: readonly KeyChange[]
  /** Undefined while the client is blocked. */
  reply(): Reply | undefined
}

/** Gives the commands that have this one's effect at any time and on any server. Asked only after a change. */
export type LogRule = (context: CommandContext, outcome: Outcome) => readonly LoggedCommand[]

/** `whole-keys` logs each changed key with all that it now holds. */
export type Logging = LogRule | 'whole-keys'

export const asSent: LogRule = ({ args }) => [args.spelling ?? args.all]

/** Another command, with the arguments from `from` up to `to`. */
export function asCommand(name: string, from: number, to?: number): LogRule {
  return ({ args }) => [[name, ...args.slice(from, to)]]
}

/** Another command, on the one key that changed. */
export function onChangedKey(name: string): LogRule {
  return (_, { changes }) => [[name, changes[0]!.key]]
}

/** For a command that changes only when its key expires, which may be at once. */
export const asExpiry: LogRule = ({ db, args }) => {
  const key = args.at(1)
  const value = db.peek(key)
  if (!value) return [['DEL', key]]
  const expiry = db.expiryOf(value)
  return [expiry === undefined ? ['PERSIST', key] : ['PEXPIREAT', key, expiry]]
}

/** Gives a key all that it now holds. It reads the table itself, since a look through the database could expire the key. */
export function asWholeKey({ databases, space }: Keyspace, db: number, key: Bytes): LoggedCommand {
  const { cells, deadlines } = databases[db]!.table
  const cell = cells.find(key)
  if (cell === NO_BLOCK) return ['DEL', key]
  return [
    'RESTORE',
    key,
    deadlines.exactTimeOf(cell) ?? 0,
    dumpValue(valueAt(space, cell)),
    'REPLACE',
    'ABSTTL',
  ]
}

/** The items of an aggregate, and none of any other reply. */
export function itemsOf(reply: Reply | undefined): Reply[] {
  return reply && 'items' in reply ? reply.items : []
}

/** The reply must be a bulk string. */
export function bytesOf(reply: Reply | undefined): Bytes {
  if (reply?.type !== 'bulk') throw new Error(`Expected a bulk string, not ${reply?.type ?? 'nothing'}`)
  return Bytes.wrap(reply.bytes)
}
