import { largestWhole } from '../values/limits'
import type { EditorHandlers, OpenKeyOf } from './open-key'
import { storedValueAt, typeHolding } from './value-access'

const partBytes = 64 << 10

export function valueHandlers(open: OpenKeyOf): EditorHandlers<`value.${string}`> {
  return {
    async 'value.read'(request, window) {
      const key = open(request, typeHolding[request.place.kind], window)
      const { length, range } = await (await storedValueAt(key, request.place)).look()
      const count = length > largestWhole ? partBytes : largestWhole
      const parts = Math.max(1, Math.ceil(length / count))
      const number = Math.min(request.number, parts - 1)
      const offset = number * count
      return { bytes: await range(offset, count), offset, length, number, parts }
    },

    async 'value.write'(request, window) {
      const { place, seen, bytes, overwrite } = request
      const key = open(request, typeHolding[place.kind], window)
      await (await storedValueAt(key, place)).replacePart(seen, bytes, overwrite)
      return null
    },
  }
}
