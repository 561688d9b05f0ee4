import { keyAsText, type Keyspace } from '../../../engine'
import { t } from '../../../language'
import type { Input, Output } from '../../api'
import { Refusal } from '../refusal'
import { wrapBytes } from './wrap-bytes'

/** A clipboard is no place for more. */
const limit = 2 ** 20

export function textOfKey(
  keyspace: Keyspace,
  { db, key, format }: Input<'key.asText'>,
): Promise<Output<'key.asText'>> {
  return keyspace.hold.whenFree(() => {
    const database = keyspace.databases[db]
    const name = wrapBytes(key)
    if (!database?.peek(name)) throw new Refusal('gone', t('This key no longer exists'))
    return { text: keyAsText(database, name, format, limit) ?? null, limit }
  })
}
