import { Bytes } from '../base/bytes'
import { NO_BLOCK } from '../memory/heap'
import { TYPE_TAGS } from './cell'
import { Value } from './value'

/** What TYPE answers for the two that Redis 8.8 holds without a module. Any other name is a module's. */
export const ARRAY_TYPE = 'array'
export const VECTOR_SET_TYPE = 'vectorset'

// The block is `[length u32][type name, padded with spaces][bytes]`.
const NAME_AT = 4
const NAME_BYTES = 9
const HEADER_BYTES = NAME_AT + NAME_BYTES

/** A module's value, an array or a vector set: kept as the bytes that a snapshot has for it, and never changed. */
export class OpaqueValue extends Value {
  static readonly tag = TYPE_TAGS.opaque

  get type(): 'opaque' {
    return 'opaque'
  }

  override get typeName(): string {
    return this.heap.bytes(this.block, NAME_AT, NAME_BYTES).toString().trimEnd()
  }

  get encoding(): string {
    return this.typeName === ARRAY_TYPE ? 'sliced-array' : 'raw'
  }

  get length(): number {
    return this.heap.word(this.block, 0)
  }

  get payloadBytes(): number {
    return this.heap.capacity(this.block)
  }

  /** What follows the type byte and the key in a snapshot. */
  get bytes(): Bytes {
    return this.heap.bytes(this.block, HEADER_BYTES, this.length)
  }

  initialize(): void {
    this.become(0, NO_BLOCK)
  }

  initializeFrom(source: this): void {
    this.become(0, this.heap.duplicate(source.block, HEADER_BYTES + source.length))
  }

  release(): void {
    if (this.block !== NO_BLOCK) this.heap.free(this.block)
  }

  /** For a loader: gives a new value its type, and returns its arbitrary bytes to fill. */
  reserve(typeName: string, length: number): Bytes {
    this.become(0, this.heap.allocate(HEADER_BYTES + length))
    this.heap.setWord(this.block, 0, length)
    this.heap.setBytes(this.block, NAME_AT, Bytes.of(typeName.padEnd(NAME_BYTES)))
    return this.bytes
  }
}

/** Whether it takes a loaded module to hold a value of this type. */
export function isModuleType(typeName: string): boolean {
  return typeName !== ARRAY_TYPE && typeName !== VECTOR_SET_TYPE
}
