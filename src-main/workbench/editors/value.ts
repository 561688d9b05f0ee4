import type { KeyRef, KeyType } from '../../api/common'
import type { Place } from '../../api/editors/value'
import type { WindowSession } from '../window-session'
import { fieldNameSlot, fieldValueSlot } from './hash'
import { elementSlot } from './list'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from './open-key'
import { wholeName } from './scan'
import { setMemberSlot } from './set'
import type { Slot } from './slot'
import { entryValueSlot } from './stream'
import { rankedMemberSlot } from './zset'

/** What a text area lays out without a pause, even when every byte needs an escape. */
const partBytes = 64 << 10

const typeHolding: Record<Place['kind'], KeyType> = {
  string: 'string',
  element: 'list',
  fieldName: 'hash',
  fieldValue: 'hash',
  setMember: 'set',
  rankedMember: 'zset',
  entryValue: 'stream',
}

export function valueHandlers(open: OpenKeyOf): EditorHandlers<`value.${string}`> {
  const keyOf = (request: KeyRef & { place: Place }, window: WindowSession): OpenKey =>
    open(request, typeHolding[request.place.kind], window)

  return {
    async 'value.read'(request, window) {
      const key = keyOf(request, window)
      const size = await key.size()
      // Only a string can be read in part.
      const whole = key.type === 'string' ? null : await (await slotAt(key, request.place)).read()
      const { length } = whole ?? size
      const parts = Math.max(1, Math.ceil(length / partBytes))
      const number = Math.min(request.number, parts - 1)
      const offset = number * partBytes
      const end = offset + partBytes
      const bytes = whole?.subarray(offset, end) ?? (await key.read<Buffer>('GETRANGE', offset, end - 1))
      return { bytes, offset, length, number, parts }
    },

    async 'value.write'(request, window) {
      const { place, seen, bytes, overwrite } = request
      const key = keyOf(request, window)
      const slot = await slotAt(key, place)
      await key.edit(async () => {
        const current = await slot.read()
        const end = seen.offset + seen.bytes.length
        if (current.length !== seen.length || !current.subarray(seen.offset, end).equals(seen.bytes)) {
          throw conflict('This value has changed since you saw it.')
        }
        const edited = Buffer.concat([current.subarray(0, seen.offset), bytes, current.subarray(end)])
        // Renaming something to its own name would add it and then remove it.
        return edited.equals(current) ? [] : slot.write(edited, overwrite)
      })
      if (slot.renames) key.forgetIndexes()
      return null
    },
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
