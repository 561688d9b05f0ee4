import { t } from '../../../language'
import type { KeyRef } from '../../api/common'
import type { Expiry, FirstContent } from '../../api/keys'
import { latin1Of } from '../../sources/replies'
import { SourceError, type Answer, type Command, type Source } from '../../sources/source'
import { orOlder, readAllowed } from '../browsing/abilities'
import { copyByDump, expectCopyable, renameAcrossSlots, sharesSlot } from '../browsing/copy-by-dump'
import { Refusal } from '../refusal'
import { parseScore } from '../typed-input'
import { keyIsGone, nameIsTaken } from './key-refusals'

export async function createKey(
  source: Source,
  { db, key }: KeyRef,
  content: FirstContent,
  expiry: Expiry | null,
): Promise<null> {
  const answers = await source.transact(db, [key], async () => {
    if ((await source.run(db, ['EXISTS', key])) === 1) throw nameIsTaken()
    return [
      creatingCommand(key, content),
      ...(expiry ? [(await expiringCommand(source, db, expiry))(key)] : []),
    ]
  })
  if (!answers) throw nameIsTaken()
  return null
}

export async function renameKey(
  source: Source,
  { db, key }: Omit<KeyRef, 'source'>,
  to: Uint8Array,
  overwrite: boolean,
): Promise<null> {
  if (!sharesSlot(source, key, to))
    return renameAcrossSlots(source, { db, key }, to, overwrite).then(() => null)
  try {
    const renamed = await source.run(db, [overwrite ? 'RENAME' : 'RENAMENX', key, to])
    if (renamed === 0 && Buffer.compare(key, to) !== 0) throw nameIsTaken()
    return null
  } catch (error) {
    throw error instanceof SourceError && error.message === 'ERR no such key' ? keyIsGone() : error
  }
}

export async function duplicateKey(
  source: Source,
  { db, key }: KeyRef,
  to: Omit<KeyRef, 'source'>,
  overwrite: boolean,
): Promise<null> {
  if (to.db === db && Buffer.compare(key, to.key) === 0)
    throw new Refusal('invalid', t('Give the copy another name, or another database.'))
  const byDump = (): Promise<void> => copyByDump(source, { db, key }, to, overwrite)
  async function byCopy(): Promise<void> {
    if (source.server) await expectCopyable(source, { db, key })
    const [existed, copied] = await source.runAll(db, [
      ['EXISTS', key],
      ['COPY', key, to.key, ...(to.db === db ? [] : ['DB', to.db]), ...(overwrite ? ['REPLACE'] : [])],
    ])
    if (existed === 0) throw keyIsGone()
    if (copied === 0) throw nameIsTaken()
  }
  await (sharesSlot(source, key, to.key) ? orOlder(source, 'COPY', byCopy, byDump) : byDump())
  return null
}

export async function deleteKey(source: Source, { db, key }: KeyRef): Promise<null> {
  await source.run(db, ['UNLINK', key])
  return null
}

export async function setExpiry(source: Source, { db, key }: KeyRef, expiry: Expiry | null): Promise<null> {
  const change = (await expiringCommand(source, db, expiry))(key)
  const [existed] = await source.runAll(db, [['EXISTS', key], change])
  if (existed === 0) throw keyIsGone()
  return null
}

function creatingCommand(key: Uint8Array, content: FirstContent): Command {
  switch (content.type) {
    case 'string':
      return ['SET', key, content.value]
    case 'list':
      return ['RPUSH', key, content.value]
    case 'set':
      return ['SADD', key, content.value]
    case 'zset':
      return ['ZADD', key, parseScore(content.score), content.value]
    case 'hash':
      return ['HSET', key, content.field, content.value]
    case 'stream':
      return ['XADD', key, '*', content.field, content.value]
  }
}

/** A time in the past would delete the key, so it is checked against the source's own clock. */
export async function expiringCommand(
  source: Source,
  db: number,
  expiry: Expiry | null,
): Promise<(key: Uint8Array) => Command> {
  if (!expiry) return (key) => ['PERSIST', key]
  if ('after' in expiry) return (key) => ['PEXPIRE', key, expiry.after]
  if (expiry.at <= (await timeOf(source, db))) {
    throw new Refusal(
      'invalid',
      t('That time has passed, and would delete the key at once. Give a later one.'),
    )
  }
  return (key) => ['PEXPIREAT', key, expiry.at]
}

/** Unix time in milliseconds, by the source's own clock. */
export async function timeOf(source: Source, db: number): Promise<number> {
  return millisecondsOf((await readAllowed(source, db, [['TIME']]))[0])
}

/** From an answer to TIME. Where a server gives none, this machine's clock must do. */
export function millisecondsOf(time: Answer | undefined): number {
  if (!time) return Date.now()
  const [seconds, microseconds] = time as Buffer[]
  return Number(latin1Of(seconds)) * 1000 + Math.floor(Number(latin1Of(microseconds)) / 1000)
}
