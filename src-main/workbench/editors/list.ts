import { randomUUID } from 'node:crypto'
import { t } from '../../../language'
import type { ListRow, ListTrim } from '../../api/editors/collections'
import { Refusal } from '../refusal'
import { isItem, toExcerpt } from './items'
import { pageOfElements } from './list-pages'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from './open-key'
import type { Slot } from './slot'

const longestShownPop = 64 << 10
const longestWalkOnServer = 2_000_000

// LREM and LINSERT go by value, so the element that they are to find first gets one that no other has.

export const listHandlers = (open: OpenKeyOf): EditorHandlers<`list.${string}`> => ({
  'list.page': ({ range, filter, ...ref }, window) =>
    pageOfElements(open(ref, 'list', window), range, filter),

  async 'list.push'({ end, value, ...ref }, window) {
    const key = open(ref, 'list', window)
    const [length] = await key.edit(() => [key.command(end === 'head' ? 'LPUSH' : 'RPUSH', value)])
    return end === 'head' ? 0 : Number(length) - 1
  },

  async 'list.pop'({ end, ...ref }, window) {
    const key = open(ref, 'list', window)
    const [taken] = await key.edit(() => [key.command(end === 'head' ? 'LPOP' : 'RPOP')])
    return toExcerpt(taken as Buffer, longestShownPop)
  },

  async 'list.insert'({ row, side, value, ...ref }, window) {
    const key = open(ref, 'list', window)
    expectShortWalk(key, row.index)
    const index = side === 'before' ? row.index : row.index + 1
    await key.edit(async () => {
      const [pivot] = await expectElements(key, [row])
      const marker = randomUUID()
      return [
        key.command('LSET', row.index, marker),
        key.command('LINSERT', side.toUpperCase(), marker, value),
        key.command('LSET', side === 'before' ? row.index + 1 : row.index, pivot!),
      ]
    })
    key.forgetIndexes()
    return index
  },

  async 'list.delete'({ rows, ...ref }, window) {
    const key = open(ref, 'list', window)
    expectShortWalk(key, Math.max(...rows.map(({ index }) => index)))
    await key.edit(async () => {
      const { batch } = await key.size()
      for (let first = 0; first < rows.length; first += batch)
        await expectElements(key, rows.slice(first, first + batch))
      const marker = randomUUID()
      return [
        ...rows.map(({ index }) => key.command('LSET', index, marker)),
        key.command('LREM', rows.length, marker),
      ]
    })
    key.forgetIndexes()
    return null
  },

  async 'list.planTrim'({ start, stop, ...ref }, window) {
    const key = open(ref, 'list', window)
    const { length } = await key.size()
    const first = Math.max(0, start < 0 ? length + start : start)
    const last = Math.min(length - 1, stop < 0 ? length + stop : stop)
    const [head, tail] = first > last ? [length, 0] : [first, length - 1 - last]
    return { head, tail, length, layouts: await layoutsOf(key, length) }
  },

  async 'list.trim'({ trim, ...ref }, window) {
    const key = open(ref, 'list', window)
    expectShortWalk(key, trim.head + trim.tail)
    await key.edit(async () => {
      if (!(await stillHolds(key, trim, await key.read<number>('LLEN')))) {
        throw conflict(t('The list has changed since its elements were counted.'))
      }
      return [key.command('LTRIM', trim.head, -1 - trim.tail)]
    })
    key.forgetIndexes()
    return null
  },
})

/** LINSERT, LREM and LTRIM go through that many elements in one step. */
function expectShortWalk({ source }: OpenKey, elements: number): void {
  if (!source.server || elements <= longestWalkOnServer) return
  throw new Refusal(
    'refused',
    t('Going through over 2,000,000 elements would hold up the server, so nothing was changed.'),
  )
}

/** An end that is not cut may move freely, so a list that apps keep pushing to can still be trimmed. */
async function stillHolds(key: OpenKey, trim: ListTrim, length: number): Promise<boolean> {
  const layouts = await layoutsOf(key, length)
  const going = trim.head + trim.tail
  const unmoved = (end: 'head' | 'tail'): boolean => trim[end] === 0 || layouts[end] === trim.layouts[end]
  return unmoved('head') && unmoved('tail') && (going < length || length === trim.length)
}

async function layoutsOf(key: OpenKey, length: number): Promise<ListTrim['layouts']> {
  const [head, tail] = await Promise.all([key.layout(length), key.layout(length, 'tail')])
  return { head, tail }
}

async function expectElements(key: OpenKey, rows: ListRow[]): Promise<Buffer[]> {
  const values = await elementsAt(key, rows)
  const index = rows.find(({ value }, at) => !isItem(values[at]!, value))?.index
  if (index === undefined) return values
  throw conflict(t('The element at index {index} has changed since you saw it.', { index }))
}

async function elementsAt(key: OpenKey, places: Pick<ListRow, 'index' | 'layout'>[]): Promise<Buffer[]> {
  const [length, ...values] = await key.readAll<[number, ...(Buffer | null)[]]>([
    key.command('LLEN'),
    ...places.map(({ index }) => key.command('LINDEX', index)),
  ])
  const now = await key.layout(length)
  const index = places.find(({ layout }, at) => !values[at] || layout !== now)?.index
  if (index === undefined) return values as Buffer[]
  throw conflict(
    t('The list has changed, so index {index} may no longer be the element that you saw.', { index }),
  )
}

export function elementSlot(key: OpenKey, index: number, layout: string): Slot {
  return {
    read: async () => (await elementsAt(key, [{ index, layout }]))[0]!,
    write: (value) => [key.command('LSET', index, value)],
  }
}
