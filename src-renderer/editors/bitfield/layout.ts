import { t } from '../../../language'
import type { FieldType } from '../../../src-main/api/editors/bits'
import type { Result } from '../../../src-main/api/method'
import { formatCount } from '../../ui/format'
import { invalid } from '../shared/editor'

const mostFields = 64
const longestName = 40

interface Field {
  name: string
  type: FieldType
  /** In bits, from the start of the record. */
  offset: number
}

export interface Layout {
  fields: Field[]
  /** Of one record, in bits. */
  width: number
}

/** `level:u8 score:i16`, with spaces or commas between the fields. */
export function parseLayout(text: string): Result<Layout> {
  const words = text.split(/[\s,]+/).filter(Boolean)
  if (words.length === 0) return invalid(t('Name at least one field, such as level:u8.'))
  if (words.length > mostFields)
    return invalid(t('A layout has at most {most} fields.', { most: mostFields }))
  const layout: Layout = { fields: [], width: 0 }
  for (const word of words) {
    const [, name, typeName] = /^([^:]+):([^:]+)$/.exec(word) ?? []
    if (!name || !typeName)
      return invalid(t('“{word}” needs a name, a colon and a type, such as level:u8.', { word }))
    if (name.length > longestName)
      return invalid(t('A field’s name has at most {most} characters.', { most: longestName }))
    const type = parseType(typeName)
    if (!type)
      return invalid(t('“{type}” is no type. Use u1 to u63, or i1 to i64 with a sign.', { type: typeName }))
    if (layout.fields.some((field) => field.name === name))
      return invalid(t('Two fields are named “{name}”.', { name }))
    layout.fields.push({ name, type, offset: layout.width })
    layout.width += type.width
  }
  return { ok: true, value: layout }
}

function parseType(text: string): FieldType | null {
  const [, letter, digits] = /^([ui])([1-9]\d?)$/.exec(text.toLowerCase()) ?? []
  const type = { signed: letter === 'i', width: Number(digits) }
  return type.width <= (type.signed ? 64 : 63) ? type : null
}

export function formatType({ signed, width }: FieldType): string {
  return `${signed ? 'i' : 'u'}${width}`
}

/** `0 to 255`, and in powers of two where the digits would be too many to read. */
export function formatRange({ signed, width }: FieldType): string {
  const bits = signed ? width - 1 : width
  const raised = String(bits).replace(/\d/g, (digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)]!)
  const limit = width > 32 ? `2${raised}` : formatCount(2 ** bits)
  const max = width > 32 ? `${limit}-1` : formatCount(2 ** bits - 1)
  return t('{min} to {max}', { min: signed ? `-${limit}` : '0', max })
}
