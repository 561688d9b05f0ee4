import type { EntryField, EntryRow } from '../../../src-main/api/editors/stream'
import { excerptToText } from '../../ui/bytes'
import { clamp } from '../../ui/clamp'

const mostColumns = 24
const characterWidth = 7.3
const cellPadding = 22

/** A name that occurs twice in an entry has a second column, whose `repeat` is 1. */
export interface FieldColumn {
  name: string
  repeat: number
  width: number
}

export function fieldIn(row: EntryRow, { name, repeat }: Omit<FieldColumn, 'width'>): EntryField | undefined {
  return row.fields.filter((field) => excerptToText(field.name) === name)[repeat]
}

/** Adds the fields that `rows` bring. Columns keep their place and never narrow, so scrolling does not shuffle them. */
export function withFieldsOf(columns: FieldColumn[], rows: EntryRow[]): FieldColumn[] {
  const all = columns.map((column) => ({ ...column }))
  for (const { fields } of rows) {
    const names = fields.map((field) => excerptToText(field.name))
    names.forEach((name, at) => {
      const repeat = names.slice(0, at).filter((other) => other === name).length
      const width = widthFor(Math.max(name.length, fields[at]!.value.length))
      const known = all.find((column) => column.name === name && column.repeat === repeat)
      if (known) known.width = Math.max(known.width, width)
      else if (all.length < mostColumns) all.push({ name, repeat, width })
    })
  }
  return all
}

export function widthFor(characters: number): number {
  return Math.ceil(clamp(characters, 5, 41) * characterWidth) + cellPadding
}
