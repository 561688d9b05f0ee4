import type { Bytes } from '../../base/bytes'
import { EMPTY_LISTPACK_BYTES } from '../../structures/listpack'
import {
  contentSizeAt,
  elementBytes,
  elementSize,
  readElement,
  toElement,
} from '../../structures/listpack-element'
import { STEP_BYTES } from '../work'
import { allDiffer } from './fillers'

const HEADER_BYTES = EMPTY_LISTPACK_BYTES - 1
const TERMINATOR = 0xff
const LONG_STRING = 0xf0
const LAST_KIND = 0xf4
/** A longer element has a back-length of several bytes. */
const LONGEST_CONTENT = 127

/**
 * Whether this is a listpack of at most so many fields and their values, all short, byte for byte as the store would
 * pack them. It can then be taken whole. Any other is left to the reader that can say what is wrong with it.
 */
export function isPackedAsStored({ buffer, start, end, length }: Bytes, mostFields: number): boolean {
  if (length < EMPTY_LISTPACK_BYTES || length > STEP_BYTES) return false
  const count = buffer.readUInt16LE(start + 4)
  if (buffer.readUInt32LE(start) !== length || count % 2 !== 0 || count > mostFields * 2) return false
  const fields: Bytes[] = []
  let at = start + HEADER_BYTES
  for (let index = 0; index < count; index++) {
    if (at >= end - 1 || buffer[at] === LONG_STRING || buffer[at]! > LAST_KIND) return false
    const content = contentSizeAt(buffer, at)
    if (content > LONGEST_CONTENT || at + content >= end - 1 || buffer[at + content] !== content) return false
    const element = readElement(buffer, at)
    if (elementSize(toElement(element)) !== content + 1) return false
    if (index % 2 === 0) fields.push(elementBytes(element))
    at += content + 1
  }
  return at === end - 1 && buffer[at] === TERMINATOR && allDiffer(fields)
}
