import { t } from '../../../language'
import type { BitRecord } from '../../../src-main/api/editors/bits'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import type { FieldCell, FieldWrites } from './field-writes'
import { formatRange, formatType, type Layout } from './layout'

/** A whole record, or one field of a value that has only one record. */
export interface FieldRow {
  index: number
  cells: FieldCell[]
}

const characterWidth = 7.3

export function rowOfRecord({ fields, width }: Layout, { index, values }: BitRecord): FieldRow {
  const cells = fields.map((field, nth) => ({
    ...field,
    offset: index * width + field.offset,
    value: values[nth]!,
  }))
  return { index, cells }
}

/** Room for the longest number that `bits` can hold, with its sign and commas. */
function widthFor(bits: number): number {
  return 22 + characterWidth * (formatCount(2 ** bits).length + 1)
}

function valueColumn(nth: number, writes: FieldWrites): Pick<Column<FieldRow>, 'numeric' | 'text' | 'edit'> {
  return {
    numeric: true,
    text: ({ cells }) => formatCount(BigInt(cells[nth]?.value ?? 0)),
    edit: ({ cells }) => writes.edit(cells[nth]!),
  }
}

/** For a row of each field. */
export function fieldColumns({ fields }: Layout, writes: FieldWrites): Column<FieldRow>[] {
  const describe = (text: (cell: FieldCell) => string) => (row: FieldRow) => text(row.cells[0]!)
  const widest = Math.max(16, ...fields.map(({ type }) => type.width))
  return [
    { id: 'name', title: t('Field'), width: 72, grow: 1, text: describe(({ name }) => name) },
    { id: 'value', title: t('Value'), width: widthFor(widest), grow: 1, ...valueColumn(0, writes) },
    { id: 'type', title: t('Type'), width: 52, muted: true, text: describe(({ type }) => formatType(type)) },
    {
      id: 'range',
      title: t('Range'),
      width: 120,
      grow: 2,
      muted: true,
      text: describe(({ type }) => formatRange(type)),
    },
  ]
}

/** For a row of each record. */
export function recordColumns({ fields }: Layout, records: number, writes: FieldWrites): Column<FieldRow>[] {
  return [
    {
      id: 'record',
      title: t('Record'),
      width: Math.max(68, widthFor(Math.ceil(Math.log2(records)))),
      numeric: true,
      muted: true,
      text: ({ index }) => formatCount(index),
    },
    ...fields.map(({ name, type }, nth) => ({
      id: `field-${nth}`,
      title: name,
      width: Math.max(widthFor(type.width), 28 + characterWidth * name.length),
      grow: 1,
      ...valueColumn(nth, writes),
    })),
  ]
}
