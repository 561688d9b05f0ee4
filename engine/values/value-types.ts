import type { Bytes } from '../base/bytes'
import { processMemory } from '../base/process-memory'
import type { Block } from '../memory/heap'
import { META_WORD, PAYLOAD_WORD, TYPE_MASK, TYPE_TAGS } from './cell'
import { HashValue } from './hash'
import { SortedSetValue } from './sorted-set'
import { ListValue } from './list'
import { OpaqueValue } from './opaque'
import { SetValue } from './set'
import { StreamValue } from './stream'
import { StringValue } from './string'
import type { Value, ValueType } from './value'
import type { ValueSpace } from './value-space'

export function tagAt(space: ValueSpace, cell: Block): number {
  return space.heap.word(cell, META_WORD) & TYPE_MASK
}

/** V8 builds an object inline only where it is always of one class. */
export function valueAt(space: ValueSpace, cell: Block): Value {
  switch (tagAt(space, cell)) {
    case TYPE_TAGS.string:
      return new StringValue(space, cell)
    case TYPE_TAGS.list:
      return new ListValue(space, cell)
    case TYPE_TAGS.set:
      return new SetValue(space, cell)
    case TYPE_TAGS.zset:
      return new SortedSetValue(space, cell)
    case TYPE_TAGS.hash:
      return new HashValue(space, cell)
    case TYPE_TAGS.stream:
      return new StreamValue(space, cell)
    default:
      return new OpaqueValue(space, cell)
  }
}

/** The value in the new cell has yet to be initialized. */
function createCell(space: ValueSpace, name: Bytes, tag: number, tailBytes: number): Value {
  const cell = space.cells.create(name, tailBytes)
  space.heap.setWord(cell, META_WORD, tag)
  return valueAt(space, cell)
}

/** An empty value, in a cell that no database holds yet. */
export function createValue<V extends Value>(
  space: ValueSpace,
  name: Bytes,
  type: ValueType<V>,
  tailBytes = 0,
): V {
  const value = createCell(space, name, type.tag, tailBytes) as V
  value.initialize()
  return value
}

export function copyValue(source: Value, name: Bytes): Value {
  // Half a copy could not be freed.
  processMemory.expectRoomForBuffer(source.memoryBytes * 1.25)
  const copy = createCell(source.space, name, tagAt(source.space, source.cell), source.tailBytes)
  copy.initializeFrom(source)
  return copy
}

/** Moves the value to a cell of another name, and frees the old cell. */
export function renameValue(value: Value, name: Bytes): Value {
  const { space, cell, tailBytes } = value
  const { heap, cells } = space
  const renamed = cells.create(name, tailBytes)
  heap.setWord(renamed, META_WORD, heap.word(cell, META_WORD))
  heap.setWord(renamed, PAYLOAD_WORD, heap.word(cell, PAYLOAD_WORD))
  cells.setTail(renamed, cells.tail(cell, tailBytes))
  heap.free(cell)
  return valueAt(space, renamed)
}

export function destroyValue(value: Value): void {
  value.release()
  value.space.heap.free(value.cell)
}
