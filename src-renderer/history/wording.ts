import { t, tn } from '../../language'
import type { Excerpt } from '../../src-main/api/common'
import type { DatabaseRow, ElementRow, HistoryRow, KeyRow, KeySide, Origin } from '../../src-main/api/history'
import { showName } from '../keys/key-name'
import { excerptToText } from '../ui/bytes'
import { formatDuration, formatSize, formatTime } from '../ui/format'

export function showKeyName({ head }: Excerpt): string {
  return showName(head)
}

export function showTime(time: number, precision?: 'ms'): string {
  return formatTime(time, precision) ?? t('the far future')
}

export function showClient({ kind, name, address }: Origin): string {
  if (kind !== 'app') return kind === 'window' ? t('Keyglass window') : t('The store')
  return name ? `${name} (${address})` : address
}

/** For a script's, the command that it called comes first. */
export function showCommand({ command, origin }: HistoryRow): string {
  if (origin.kind === 'store') return command === 'evicted' ? t('eviction') : t('expiry')
  const words = command.replace('|', ' ').toUpperCase()
  if (!origin.script) return words
  const { command: caller, name } = origin.script
  const script = `${caller.toUpperCase()} ${caller.startsWith('eval') ? name.slice(0, 8) : name}`
  return t('{command} in {script}', { command: words, script })
}

const partNames: Record<ElementRow['part'], string> = {
  value: t('value'),
  bytes: t('from byte'),
  field: t('field'),
  'field expiry': t('field expiry'),
  member: t('member'),
  element: t('index'),
  entry: t('entry'),
  'last ID': t('last ID'),
  group: t('group'),
  consumer: t('consumer'),
  pending: t('pending'),
}

export function showPart({ part }: ElementRow): string {
  return partNames[part]
}

/** A word, where the side has no text of its own. */
export function wordForSide({ part }: ElementRow, side: Excerpt | null): string | null {
  if (!side) return t('absent')
  if (side.length > 0) return null
  return part === 'member' || part === 'consumer' ? t('present') : t('empty')
}

export function showSide(element: ElementRow, side: Excerpt | null, toText = excerptToText): string {
  const text = wordForSide(element, side) ?? toText(side!)
  if (element.part !== 'field expiry' || !side) return text
  return formatTime(Date.parse(text)) ?? t('never')
}

/** As it stood at the time of the change. */
export function showExpiry({ expiry }: KeySide, time: number): string {
  if (expiry === null) return t('no expiry')
  return expiry > time ? t('TTL {duration}', { duration: formatDuration(expiry - time) }) : t('expired')
}

export function showSize({ type, length }: KeySide): string {
  if (length === null) return ''
  if (type === 'string' || type === 'module') return formatSize(length)
  if (type === 'hash') return tn(length, '{count} field', '{count} fields')
  if (type === 'stream') return tn(length, '{count} entry', '{count} entries')
  return type === 'list'
    ? tn(length, '{count} element', '{count} elements')
    : tn(length, '{count} member', '{count} members')
}

export function summarize(row: HistoryRow): string {
  if (row.scope === 'key') return summarizeKey(row)
  if (row.scope === 'database') return summarizeDatabase(row)
  return tn(
    row.missed,
    'Off for {duration}: {count} change not recorded',
    'Off for {duration}: {count} changes not recorded',
    {
      duration: formatDuration(row.time - row.since),
    },
  )
}

function summarizeKey(row: KeyRow): string {
  const { before, after, from, first, count, time } = row
  if (from?.db === row.db)
    return t('Renamed {from} to {to}', { from: showKeyName(from.key), to: showKeyName(row.key) })
  if (from) return t('Moved from db{from} to db{to}', { from: from.db, to: row.db })
  const isWhole = (after ?? before)?.length !== null
  const parts: string[] = []
  if (!after)
    parts.push(
      row.command === 'expired' ? t('Expired') : row.command === 'evicted' ? t('Evicted') : t('Deleted'),
    )
  else if (!before) parts.push(t('Created'))
  else if (isWhole && (after.type !== 'string' || before.type !== 'string')) parts.push(t('Replaced'))
  if (first) parts.push(summarizeElement(first, isWhole))
  else if (isWhole) parts.push(showSize((after ?? before)!))
  if (first && count > 1) parts.push(tn(count - 1, '{count} more', '{count} more'))
  if (after && after.expiry !== (before?.expiry ?? null)) parts.push(showExpiry(after, time))
  return parts.join(' · ')
}

function summarizeElement(element: ElementRow, isWhole: boolean): string {
  const { part, name, before, after } = element
  const label =
    part === 'element'
      ? `[${excerptToText(name)}]`
      : part === 'bytes'
        ? `@${excerptToText(name)}`
        : excerptToText(name)
  const shown = (side: Excerpt): string => showSide(element, { ...side, head: side.head.subarray(0, 48) })
  const side = before ?? after
  const value = before && after ? `${shown(before)} → ${shown(after)}` : side?.length ? shown(side) : ''
  const sign = isWhole || (before && after) ? '' : after ? '+ ' : '− '
  const prefix = ['field expiry', 'last ID', 'group', 'consumer', 'pending'].includes(part)
    ? `${showPart(element)} `
    : ''
  return `${sign}${prefix}${[label, value].filter(Boolean).join(': ')}`
}

function summarizeDatabase({ kind, keys, db, otherDb, checkpoint }: DatabaseRow): string {
  if (kind === 'flush') return tn(keys, 'Flushed {count} key', 'Flushed {count} keys')
  if (kind === 'import') return tn(keys, 'Imported {count} key', 'Imported {count} keys')
  if (kind === 'swap') return t('Swapped db{db} and db{other}', { db, other: otherDb ?? '' })
  if (kind === 'shift') return t('The clock returned to real time, and expiries moved with it')
  return checkpoint
    ? t('Returned to the checkpoint {name}', { name: checkpoint })
    : t('Returned to an earlier state')
}

/** An expiry that has passed cannot be put back. */
export function restoreLabel(row: HistoryRow, now: number, shifted = row.shifted): string {
  const expiry = row.scope === 'key' && row.before?.expiry !== row.after?.expiry ? row.before?.expiry : null
  const hasPassed = expiry && (row.command === 'expired' || expiry + shifted - row.shifted <= now)
  return hasPassed ? t('Restore without expiry') : t('Restore')
}

/** Why a key is gone. */
export function tellFate(row: KeyRow | DatabaseRow): string {
  const values = { time: showTime(row.time), client: showClient(row.origin), command: showCommand(row) }
  if (row.scope === 'database') {
    if (row.kind === 'flush') return t('{client} flushed its database at {time}.', values)
    if (row.kind === 'swap') return t('{client} swapped its database with another at {time}.', values)
    return t('{client} returned the store to a checkpoint at {time}.', values)
  }
  if (row.from?.db === row.db)
    return t('{client} renamed it to {name} at {time}.', { ...values, name: showKeyName(row.key) })
  if (row.from) return t('{client} moved it to db{db} at {time}.', { ...values, db: row.db })
  if (row.command === 'evicted') return t('The store evicted it at {time}, to stay within maxmemory.', values)
  if (row.command === 'expired')
    return row.before?.length === null
      ? t('Its last field expired at {time}.', values)
      : t('Its time to live ran out at {time}.', { time: showTime(row.before?.expiry ?? row.time) })
  return row.command
    ? t('{client} removed it with {command} at {time}.', values)
    : t('{client} removed it at {time}.', values)
}
