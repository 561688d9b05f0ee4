import type { KeyRef } from '../../api/common'
import type { Expiry, FirstContent } from '../../api/keys'
import { SourceError, type Command, type Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { parseScore } from '../typed-input'
import { textOf } from './describe-key'

function keyIsGone(): Refusal {
  return new Refusal('gone', 'The key no longer exists, so nothing was changed.')
}

function nameIsTaken(): Refusal {
  return new Refusal('exists', 'A key with that name exists already.')
}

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
      ...(expiry ? [await expiringCommand(source, db, key, expiry)] : []),
    ]
  })
  if (!answers) throw nameIsTaken()
  return null
}

export async function renameKey(
  source: Source,
  { db, key }: KeyRef,
  to: Uint8Array,
  overwrite: boolean,
): Promise<null> {
  try {
    const renamed = await source.run(db, [overwrite ? 'RENAME' : 'RENAMENX', key, to])
    if (renamed === 0 && Buffer.compare(key, to) !== 0) throw nameIsTaken()
    return null
  } catch (error) {
    throw error instanceof SourceError && error.message === 'ERR no such key' ? keyIsGone() : error
  }
}

export async function deleteKey(source: Source, { db, key }: KeyRef): Promise<null> {
  await source.run(db, ['UNLINK', key])
  return null
}

export async function setExpiry(source: Source, { db, key }: KeyRef, expiry: Expiry | null): Promise<null> {
  const change = expiry ? await expiringCommand(source, db, key, expiry) : ['PERSIST', key]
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
async function expiringCommand(
  source: Source,
  db: number,
  key: Uint8Array,
  expiry: Expiry,
): Promise<Command> {
  if ('after' in expiry) return ['PEXPIRE', key, expiry.after]
  if (expiry.at <= (await timeOf(source, db))) {
    throw new Refusal('invalid', 'That time has passed, and would delete the key at once. Give a later one.')
  }
  return ['PEXPIREAT', key, expiry.at]
}

/** Unix time in milliseconds, by the source's own clock. */
export async function timeOf(source: Source, db: number): Promise<number> {
  const [seconds, microseconds] = (await source.run(db, ['TIME'])) as Buffer[]
  return Number(textOf(seconds)) * 1000 + Math.floor(Number(textOf(microseconds)) / 1000)
}
