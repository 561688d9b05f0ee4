import type { Bytes } from '../../base/bytes'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import { HashValue, NEVER } from '../../values/hash'
import type { CommandContext } from '../context'

function hashOf({ db, args }: CommandContext): HashValue | undefined {
  const value = db.peek(args.at(1))
  return value instanceof HashValue ? value : undefined
}

/** Gives these fields the expiries that they now have, and deletes those that are gone. */
export function logExpiries(context: CommandContext, fields: readonly Bytes[]): LoggedCommand[] {
  const key = context.args.at(1)
  const hash = hashOf(context)
  const byExpiry = new Map<number | undefined, Bytes[]>()
  for (const field of fields) {
    const expiry = hash?.expiryOf(field)
    if (!byExpiry.has(expiry)) byExpiry.set(expiry, [])
    byExpiry.get(expiry)!.push(field)
  }
  return [...byExpiry].map(([expiry, group]) => {
    if (expiry === undefined) return ['HDEL', key, ...group]
    const list = ['FIELDS', group.length, ...group]
    return expiry === NEVER ? ['HPERSIST', key, ...list] : ['HPEXPIREAT', key, expiry, ...list]
  })
}

/** Gives these fields the values that they now have, and their expiries. */
export function logFields(context: CommandContext, fields: readonly Bytes[]): LoggedCommand[] {
  const hash = hashOf(context)
  const pairs = fields.flatMap((field) => {
    const value = hash?.get(field)
    return value ? [field, value] : []
  })
  const expiries = logExpiries(
    context,
    fields.filter((field) => hash?.expiryOf(field) !== NEVER),
  )
  return pairs.length === 0 ? expiries : [['HSET', context.args.at(1), ...pairs], ...expiries]
}
