import { t } from '../../../language'
import type { HashRow } from '../../api/editors/collections'
import type { Command } from '../../sources/source'
import { readAllowed, speaks } from '../browsing/abilities'
import { timeOf } from '../keys/key-edits'
import { Refusal } from '../refusal'
import { toExcerpt, toItem, withoutRepeats } from './items'
import { pageOfNames } from './name-pages'
import {
  conflict,
  largestServerElement,
  tooLargeToRead,
  type EditorHandlers,
  type OpenKey,
  type OpenKeyOf,
} from './open-key'
import { nameGone, removeNames, wholeName } from './scan'
import type { Slot } from './slot'

/** No command reads just the start of a field, so a page leaves longer values unread. */
const longestPreviewed = 128 << 10

const noSuchField = -2

export const hashHandlers = (open: OpenKeyOf): EditorHandlers<`hash.${string}`> => ({
  async 'hash.page'(request, window) {
    const key = open(request, 'hash', window)
    const page = await pageOfNames(key, request, request, (fields) => describeFields(key, fields))
    return { ...page, expiriesLacking: key.source.lacks?.('HPEXPIRETIME') ?? null }
  },

  async 'hash.add'({ field, value, overwrite, ...ref }, window) {
    const key = open(ref, 'hash', window)
    await key.edit(async () => {
      if (!overwrite) await expectFree(key, field)
      return setField(key, field, value, await expiryOf(key, field))
    })
    key.forgetIndexes()
    return null
  },

  'hash.delete': ({ fields, ...ref }, window) => removeNames(open(ref, 'hash', window), 'HDEL', fields),

  async 'hash.expire'({ field, seen, expiry, ...ref }, window) {
    const key = open(ref, 'hash', window)
    const name = await wholeName(key, field)
    await key.edit(async () => {
      const current = await expiryOf(key, name)
      if (current === noSuchField) throw nameGone(key)
      if (current !== (seen ?? -1)) throw conflict(t("This field's expiry has changed since you saw it."))
      if (!expiry) return [key.command('HPERSIST', 'FIELDS', 1, name)]
      const now = await timeOf(key.source, key.db)
      const at = 'at' in expiry ? expiry.at : now + expiry.after
      if (at <= now) throw new Refusal('invalid', t('That time has passed, and would delete the field.'))
      return [key.command('HPEXPIREAT', at, 'FIELDS', 1, name)]
    })
    return null
  },
})

async function describeFields(key: OpenKey, fields: Buffer[]): Promise<HashRow[]> {
  const named = ['FIELDS', fields.length, ...fields]
  const [[deadlines = [], remaining = []], lengths] = await Promise.all([
    readAllowed(key.source, key.db, [
      key.command('HPEXPIRETIME', ...named),
      key.command('HPTTL', ...named),
    ]) as Promise<(number[] | undefined)[]>,
    key.readAll<number[]>(fields.map((field) => key.command('HSTRLEN', field))),
  ])
  const previewed = fields.filter((_, at) => lengths[at]! <= longestPreviewed)
  const read = previewed.length > 0 ? await key.read<(Buffer | null)[]>('HMGET', ...previewed) : []
  const values = new Map(previewed.map((field, at) => [field, read[at]]))
  const rows = fields.flatMap((field, at) => {
    const value = values.get(field)
    const deadline = deadlines[at] ?? -1
    if (deadline === noSuchField || value === null) return []
    return {
      field: toItem(field),
      value: value ? toExcerpt(value) : { head: new Uint8Array(), length: lengths[at]! },
      expiry: deadline < 0 ? null : { at: deadline, remaining: remaining[at] ?? deadline - Date.now() },
    }
  })
  return withoutRepeats(rows, (row) => row.field)
}

export function fieldValueSlot(key: OpenKey, field: Buffer): Slot {
  return {
    read: () => valueOf(key, field),
    write: async (value) => setField(key, field, value, await expiryOf(key, field)),
  }
}

export function fieldNameSlot(key: OpenKey, field: Buffer): Slot {
  return {
    async read() {
      if (!(await key.read('HEXISTS', field))) throw nameGone(key)
      return field
    },
    async write(renamed, overwrite) {
      if (!overwrite) await expectFree(key, renamed)
      const copy = setField(key, renamed, await valueOf(key, field), await expiryOf(key, field))
      // Copying comes first: an emptied hash would lose its expiry.
      return [...copy, key.command('HDEL', field)]
    },
    renames: true,
  }
}

/** HSET clears a field's expiry, so it is set again. A negative `expiresAt` is none. */
function setField(key: OpenKey, field: Uint8Array, value: Uint8Array, expiresAt: number): Command[] {
  const set = key.command('HSET', field, value)
  return expiresAt < 0 ? [set] : [set, key.command('HPEXPIREAT', expiresAt, 'FIELDS', 1, field)]
}

async function valueOf(key: OpenKey, field: Buffer): Promise<Buffer> {
  if (key.source.server && (await key.read<number>('HSTRLEN', field)) > largestServerElement)
    throw tooLargeToRead()
  const value = await key.read<Buffer | null>('HGET', field)
  if (!value) throw nameGone(key)
  return value
}

/** Negative for a field without an expiry, and for all where the source will not tell. */
export async function fieldDeadlines(key: OpenKey, fields: Uint8Array[]): Promise<number[]> {
  const command = key.command('HPEXPIRETIME', 'FIELDS', fields.length, ...fields)
  const [deadlines] = await readAllowed(key.source, key.db, [command])
  return (deadlines as number[] | undefined) ?? fields.map(() => -1)
}

/** For an edit. A server that has field expiries and hides them would lose one, so it is refused. */
async function expiryOf(key: OpenKey, field: Uint8Array): Promise<number> {
  const { source } = key
  const [deadline] = await fieldDeadlines(key, [field])
  const reason = source.lacks?.('HPEXPIRETIME')
  if (!reason || !speaks(source, source.server?.product === 'Valkey' ? '9.0' : '7.4')) return deadline!
  if (!(await key.read('HEXISTS', field))) return noSuchField
  throw new Refusal(
    'refused',
    t("{reason} An edit could lose the field's expiry, so nothing was written.", { reason }),
  )
}

async function expectFree(key: OpenKey, field: Uint8Array): Promise<void> {
  if (!(await key.read('HEXISTS', field))) return
  throw new Refusal('exists', t('The hash already has that field, and its value would be lost.'))
}
