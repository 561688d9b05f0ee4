import { CELL_WORDS } from '../values/cell'
import type { StringValue } from '../values/string'

/** A raw string's own block starts with its length. */
const LENGTH_BYTES = 4

export interface StringPart {
  role: 'header' | 'name' | 'integer' | 'text' | 'length' | 'unused'
  bytes: number
}

/** The parts of the key's own allocation, then of the value's if it has one. Together they are its memory. */
export function stringLayout(value: StringValue): StringPart[][] {
  const { space, cell, encoding, length, payloadBytes } = value
  const name: StringPart = { role: 'name', bytes: space.cells.name(cell).length }
  const header = CELL_WORDS * 4
  // Half of an integer lies in the header's last word.
  const inCell: StringPart[] =
    encoding === 'int'
      ? [{ role: 'header', bytes: header - 4 }, name, { role: 'integer', bytes: 8 }]
      : [{ role: 'header', bytes: header }, name, { role: 'text', bytes: value.tailBytes }]
  const inBlock: StringPart[] = [
    { role: 'length', bytes: LENGTH_BYTES },
    { role: 'text', bytes: length },
  ]
  const own = filling(space.heap.capacity(cell), inCell)
  return payloadBytes > 0 ? [own, filling(payloadBytes, inBlock)] : [own]
}

function filling(capacity: number, parts: StringPart[]): StringPart[] {
  const unused: StringPart = {
    role: 'unused',
    bytes: parts.reduce((left, { bytes }) => left - bytes, capacity),
  }
  return [...parts, unused].filter(({ bytes }) => bytes > 0)
}
