import { t } from '../../../language'
import type { KeyType } from '../../api/common'
import type { Part, Place } from '../../api/editors/value'
import { fieldNameSlot, fieldValueSlot } from './hash'
import { elementSlot } from './list'
import { conflict, type OpenKey } from './open-key'
import { wholeName } from './scan'
import { setMemberSlot } from './set'
import type { Slot } from './slot'
import { entryValueSlot } from './stream'
import { rankedMemberSlot } from './zset'

export const typeHolding: Record<Place['kind'], KeyType> = {
  string: 'string',
  element: 'list',
  fieldName: 'hash',
  fieldValue: 'hash',
  setMember: 'set',
  rankedMember: 'zset',
  entryValue: 'stream',
}

/** The bytes at one place. Both writes are atomic, and refuse unless the part `seen` is still there. */
export interface StoredValue {
  look(): Promise<{ length: number; range: (offset: number, count: number) => Promise<Buffer> | Buffer }>
  replacePart(seen: Part, bytes: Uint8Array, overwrite: boolean): Promise<void>
  replaceAll(seen: Part, bytes: Buffer, overwrite: boolean): Promise<void>
}

export async function storedValueAt(key: OpenKey, place: Place): Promise<StoredValue> {
  const slot = await slotAt(key, place)

  const look: StoredValue['look'] = async () => {
    const { length } = await key.size()
    // Only a string can be read in part.
    if (key.type === 'string') {
      return { length, range: (offset, count) => key.read<Buffer>('GETRANGE', offset, offset + count - 1) }
    }
    const whole = await slot.read()
    return { length: whole.length, range: (offset, count) => whole.subarray(offset, offset + count) }
  }

  async function replace(
    seen: Part,
    overwrite: boolean,
    edit: () => Promise<Buffer> | Buffer,
  ): Promise<void> {
    await key.edit(async () => {
      const { length, range } = await look()
      if (length !== seen.length || !(await range(seen.offset, seen.bytes.length)).equals(seen.bytes)) {
        throw conflict(t('This value has changed since you saw it.'))
      }
      const edited = await edit()
      // Renaming something to its own name would add it and then remove it.
      const isSame = edited.length === length && edited.equals(await range(0, length))
      return isSame ? [] : slot.write(edited, overwrite)
    })
    if (slot.renames) key.forgetIndexes()
  }

  return {
    look,
    replaceAll: (seen, bytes, overwrite) => replace(seen, overwrite, () => bytes),
    replacePart: (seen, bytes, overwrite) =>
      replace(seen, overwrite, async () => {
        const current = await slot.read()
        const end = seen.offset + seen.bytes.length
        return Buffer.concat([current.subarray(0, seen.offset), bytes, current.subarray(end)])
      }),
  }
}

async function slotAt(key: OpenKey, place: Place): Promise<Slot> {
  switch (place.kind) {
    case 'string':
      return { read: () => key.read<Buffer>('GET'), write: (bytes) => [key.command('SET', bytes, 'KEEPTTL')] }
    case 'element':
      return elementSlot(key, place.index, place.layout)
    case 'fieldName':
      return fieldNameSlot(key, await wholeName(key, place.field))
    case 'fieldValue':
      return fieldValueSlot(key, await wholeName(key, place.field))
    case 'setMember':
      return setMemberSlot(key, await wholeName(key, place.member))
    case 'rankedMember':
      return rankedMemberSlot(key, await wholeName(key, place.member))
    case 'entryValue':
      return entryValueSlot(key, place.id, place.nth)
  }
}
