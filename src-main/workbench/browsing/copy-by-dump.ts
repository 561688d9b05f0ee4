import { t } from '../../../language'
import type { KeyRef } from '../../api/common'
import { SourceError, type Source } from '../../sources/source'
import { readByType } from '../keys/describe-key'
import { keyIsGone, nameIsTaken } from '../keys/key-refusals'
import { Refusal } from '../refusal'
import { sizeCommand } from './abilities'

/** DUMP and RESTORE hold up the server for as long as the value takes. */
const largestCopied = 16 << 20

type Place = Omit<KeyRef, 'source'>

/** The key's size, which must be known before it is read in one piece. */
export async function measureWhole(source: Source, place: Place): Promise<number> {
  const read = await readByType(source, place, (type) => [
    type === 'string' ? ['STRLEN', place.key] : sizeCommand(source, place.key),
  ])
  if (!read) throw keyIsGone()
  if (read.answers[0] !== undefined) return Number(read.answers[0])
  const reason = source.lacks?.('MEMORY USAGE') ?? ''
  throw new Refusal(
    'refused',
    t('The size of this key is unknown, so it is not read whole. {reason}', { reason }),
  )
}

export async function expectCopyable(source: Source, place: Place): Promise<void> {
  if ((await measureWhole(source, place)) <= largestCopied) return
  throw new Refusal(
    'refused',
    t('Copying a key of over 16 MB would hold up the server, so nothing was changed.'),
  )
}

/** For a server that has no COPY, and for names in different slots of a cluster. */
export async function copyByDump(source: Source, from: Place, to: Place, overwrite: boolean): Promise<void> {
  await expectCopyable(source, from)
  const hasDeadlines = !source.lacks?.('PEXPIRETIME')
  const [payload, expiry] = await source.runAll(from.db, [
    ['DUMP', from.key],
    [hasDeadlines ? 'PEXPIRETIME' : 'PTTL', from.key],
  ])
  if (!Buffer.isBuffer(payload) || expiry === 0 || expiry === -2) throw keyIsGone()
  const options = [...(overwrite ? ['REPLACE'] : []), ...(hasDeadlines && expiry !== -1 ? ['ABSTTL'] : [])]
  try {
    await source.run(to.db, ['RESTORE', to.key, expiry === -1 ? 0 : (expiry as number), payload, ...options])
  } catch (error) {
    throw error instanceof SourceError && error.message.startsWith('BUSYKEY') ? nameIsTaken() : error
  }
}

/** The old name goes only once the new one is written, and only if nothing has changed the key meanwhile. */
export async function renameAcrossSlots(
  source: Source,
  from: Place,
  to: Uint8Array,
  overwrite: boolean,
): Promise<void> {
  const removed = await source.transact(from.db, [from.key], async () => {
    await copyByDump(source, from, { db: from.db, key: to }, overwrite)
    return [['UNLINK', from.key]]
  })
  if (removed) return
  throw new Refusal(
    'conflict',
    t(
      'A key changed while it was being copied to another slot, so it was kept. The new name holds its earlier value.',
    ),
  )
}

export function sharesSlot(source: Source, one: Uint8Array, other: Uint8Array): boolean {
  return source.slotOf?.(one) === source.slotOf?.(other)
}
