import type { KeyRef } from '../../api/common'
import { SourceError, type Source } from '../../sources/source'
import { Refusal } from '../refusal'

function keyIsGone(): Refusal {
  return new Refusal('gone', 'The key no longer exists, so nothing was changed.')
}

export async function renameKey(
  source: Source,
  { db, key }: KeyRef,
  to: Uint8Array,
  overwrite: boolean,
): Promise<null> {
  try {
    const renamed = await source.run(db, [overwrite ? 'RENAME' : 'RENAMENX', key, to])
    if (renamed === 0 && Buffer.compare(key, to) !== 0) {
      throw new Refusal('exists', 'A key with that name exists already.')
    }
    return null
  } catch (error) {
    throw error instanceof SourceError && error.message === 'ERR no such key' ? keyIsGone() : error
  }
}

export async function deleteKey(source: Source, { db, key }: KeyRef): Promise<null> {
  await source.run(db, ['UNLINK', key])
  return null
}
