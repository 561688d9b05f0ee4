import { randomUUID } from 'node:crypto'
import { isItem, readByIndex, toItem } from './items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from './open-key'
import type { Slot } from './slot'

export const listHandlers = (open: OpenKeyOf): EditorHandlers<`list.${string}`> => ({
  async 'list.page'({ range, ...ref }, window) {
    const key = open(ref, 'list', window)
    const size = await key.size()
    // Taken first, so that rows read after a shift are never edited as if there had been none.
    const layout = key.layout(size.length)
    const values = await readByIndex(range, size, async (first, last) =>
      (await key.read<Buffer[]>('LRANGE', first, last)).map(toItem),
    )
    const rows = values.map((value, at) => ({ index: range.start + at, layout, value }))
    return { total: size.length, start: range.start, rows }
  },

  async 'list.push'({ end, value, ...ref }, window) {
    const key = open(ref, 'list', window)
    const [length] = await key.edit(() => [key.command(end === 'head' ? 'LPUSH' : 'RPUSH', value)])
    return end === 'head' ? 0 : Number(length) - 1
  },

  async 'list.delete'({ index, layout, value, ...ref }, window) {
    const key = open(ref, 'list', window)
    await key.edit(async () => {
      const current = await elementSlot(key, index, layout).read()
      if (!isItem(current, value)) throw conflict('This element has changed since you saw it.')
      // LREM goes by value, so the element first gets one that no other has.
      const marker = randomUUID()
      return [key.command('LSET', index, marker), key.command('LREM', 1, marker)]
    })
    return null
  },
})

export function elementSlot(key: OpenKey, index: number, layout: string): Slot {
  return {
    async read() {
      const [length, value] = await key.readAll<[number, Buffer | null]>([
        key.command('LLEN'),
        key.command('LINDEX', index),
      ])
      if (value && key.layout(length) === layout) return value
      throw conflict(`The list has changed, so index ${index} may no longer be the element that you saw.`)
    },
    write: (value) => [key.command('LSET', index, value)],
  }
}
