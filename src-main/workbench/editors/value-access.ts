import { t } from '../../../language'
import type { KeyType } from '../../api/common'
import type { Part, Place } from '../../api/editors/value'
import { speaks } from '../browsing/abilities'
import { keepingExpiry } from '../keys/kept-expiry'
import { largestWhole } from '../values/limits'
import { fieldNameSlot, fieldValueSlot } from './hash'
import { elementSlot } from './list'
import { conflict, type OpenKey } from './open-key'
import { wholeName } from './scan'
import { setMemberSlot } from './set'
import type { Slot } from './slot'
import { entryValueSlot } from './stream/stream'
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
      return { length, range: (offset, count) => readString(key, offset, count) }
    }
    const whole = await slot.read()
    return { length: whole.length, range: (offset, count) => whole.subarray(offset, offset + count) }
  }

  async function replace(
    seen: Part,
    overwrite: boolean,
    edit: () => Promise<Buffer> | Buffer,
    patch?: Uint8Array,
  ): Promise<void> {
    await key.edit(async () => {
      const { length, range } = await look()
      if (length !== seen.length || !(await range(seen.offset, seen.bytes.length)).equals(seen.bytes)) {
        throw conflict(t('This value has changed since you saw it.'))
      }
      if (patch) return [key.command('SETRANGE', seen.offset, patch)]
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
      replace(
        seen,
        overwrite,
        async () => {
          const current = await slot.read()
          const end = seen.offset + seen.bytes.length
          return Buffer.concat([current.subarray(0, seen.offset), bytes, current.subarray(end)])
        },
        isPatch(key, seen, bytes) ? bytes : undefined,
      ),
  }
}

/** A part of a server's long string that keeps its length is written alone. */
function isPatch({ type, source }: OpenKey, seen: Part, bytes: Uint8Array): boolean {
  return (
    !!source.server &&
    type === 'string' &&
    seen.length > seen.bytes.length &&
    bytes.length === seen.bytes.length
  )
}

/** A server is asked for a long range in pieces, so that its other clients are served in between. */
async function readString(key: OpenKey, offset: number, count: number): Promise<Buffer> {
  const step = key.source.server ? largestWhole : Infinity
  if (count <= step) return key.read<Buffer>('GETRANGE', offset, offset + count - 1)
  const pieces: Buffer[] = []
  for (let at = 0; at < count; at += step)
    pieces.push(await readString(key, offset + at, Math.min(step, count - at)))
  return Buffer.concat(pieces)
}

function stringSlot(key: OpenKey): Slot {
  const { source, db, name } = key
  return {
    read: async () => readString(key, 0, await key.read<number>('STRLEN')),
    write: async (bytes) =>
      speaks(source, '6.0')
        ? [key.command('SET', bytes, 'KEEPTTL')]
        : [key.command('SET', bytes), ...(await keepingExpiry(source, db, name))],
  }
}

async function slotAt(key: OpenKey, place: Place): Promise<Slot> {
  switch (place.kind) {
    case 'string':
      return stringSlot(key)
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
