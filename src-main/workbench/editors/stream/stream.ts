import { t } from '../../../../language'
import type { RowRange } from '../../../api/common'
import type { EntryField } from '../../../api/editors/stream'
import { Refusal } from '../../refusal'
import { pairsOf, toExcerpt } from '../items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from '../open-key'
import type { Slot } from '../slot'
import { startOfEntries } from './entry-ranks'
import { IdIndex, type ReadRange } from './id-index'
import { numberAt, numberToId } from './stream-ids'

export type Entry = [id: Buffer, fields: Buffer[]]

const fieldsInRow: RowRange = { start: 0, count: 24 }

export const streamHandlers = (
  open: OpenKeyOf,
): EditorHandlers<`stream.${'page' | 'find' | 'fields' | 'add' | 'delete'}`> => ({
  async 'stream.page'({ range, newestFirst, anchor, ...ref }, window) {
    const key = open(ref, 'stream', window)
    const size = await key.size()
    return entryIndex(key, newestFirst).page(range, anchor, size, ([id, flat]) => {
      return { id: id.toString(), fields: fieldsIn(flat, fieldsInRow), fieldCount: flat.length / 2 }
    })
  },

  async 'stream.find'({ moment, newestFirst, ...ref }, window) {
    const key = open(ref, 'stream', window)
    const size = await key.size()
    const [[next], [newest]] = await key.readAll<[Entry[], Entry[]]>([
      key.command('XRANGE', numberToId(await numberAt(key, moment)), '+', 'COUNT', 1),
      key.command('XREVRANGE', '+', '-', 'COUNT', 1),
    ])
    const id = (next ?? newest)?.[0].toString()
    if (id === undefined) return null
    const anchor = { index: 0, id }
    const { start } = await entryIndex(key, newestFirst).page(
      { start: 0, count: 1 },
      anchor,
      size,
      () => null,
    )
    return { index: start, id, isPastEnd: !next }
  },

  async 'stream.fields'({ range, id, ...ref }, window) {
    const flat = await fieldsOf(open(ref, 'stream', window), id)
    return { total: flat.length / 2, start: range.start, rows: fieldsIn(flat, range) }
  },

  async 'stream.add'({ id, fields, ...ref }, window) {
    const key = open(ref, 'stream', window)
    // Anything else could be read as an option, such as MAXLEN.
    if (!/^(\*|\d+(-(\d+|\*))?)$/.test(id)) {
      throw new Refusal('invalid', t('An ID looks like 1767225600000-0. Leave it empty to get the next one.'))
    }
    const [added] = await key.edit(() => [[...key.command('XADD', id), ...fields.flat()]])
    return (added as Buffer).toString()
  },

  async 'stream.delete'({ ids, ...ref }, window) {
    const key = open(ref, 'stream', window)
    const [removed] = await key.edit(() => [key.command('XDEL', ...ids)])
    if (!removed)
      throw conflict(
        ids.length === 1
          ? t('This entry has already been deleted.')
          : t('These rows have all been deleted already.'),
      )
    key.forgetIndexes()
    return null
  },
})

function entryIndex(key: OpenKey, newestFirst: boolean): IdIndex<Entry> {
  return key.index('entries', String(newestFirst), () => {
    const reader =
      (reversed: boolean): ReadRange<Entry> =>
      (from, to, count) =>
        key.read(reversed ? 'XREVRANGE' : 'XRANGE', from, to, 'COUNT', count)
    return new IdIndex(key, {
      descending: newestFirst,
      read: reader(newestFirst),
      readBack: reader(!newestFirst),
      locate: (start, anchor) =>
        key.lookInside((inside) => startOfEntries(inside, newestFirst, start, anchor)),
      middleVersion: () => key.deletionVersion,
    })
  })
}

export function entryValueSlot(key: OpenKey, id: string, nth: number): Slot {
  return {
    async read() {
      const value = (await fieldsOf(key, id))[2 * nth + 1]
      if (!value) throw new Refusal('invalid', t('The entry has no such field.'))
      return value
    },
    write() {
      throw new Refusal('invalid', t('A stream entry cannot be changed.'))
    },
  }
}

export async function fieldsOf(key: OpenKey, id: string): Promise<Buffer[]> {
  const [entry] = await key.read<Entry[]>('XRANGE', id, id)
  if (!entry) throw new Refusal('conflict', t('This entry has been deleted from the stream.'))
  return entry[1]
}

function fieldsIn(flat: Buffer[], { start, count }: RowRange): EntryField[] {
  return pairsOf(flat.slice(2 * start, 2 * (start + count))).map(([name, value], at) => {
    return { nth: start + at, name: toExcerpt(name), value: toExcerpt(value) }
  })
}
