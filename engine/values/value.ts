import type { Bytes } from '../base/bytes'
import type { Block, Heap } from '../memory/heap'
import { Listpack, packElements, type BlockHolder } from '../structures/listpack'
import type { Element } from '../structures/listpack-element'
import { FORM_MASK, FORM_SHIFT, META_WORD, PAYLOAD_WORD, type TypeName } from './cell'
import type { ElementRecorder } from './recorder'
import type { ValueSpace } from './value-space'

/** A value's class, as commands name it: `db.read(key, SetValue)`. */
export interface ValueType<V extends Value = Value> {
  readonly tag: number
  new (space: ValueSpace, cell: Block): V
}

/**
 * From least to most. `incidental` is a change, such as a stream delivery, that WATCH and client caches do
 * not count. `redelivery`, a consumer reading its own history, is not counted as a write by INFO either.
 */
type Modification = 'none' | 'redelivery' | 'incidental' | 'content'

/**
 * A short-lived view of what a cell holds. All state is in the cell, so two views of one key agree.
 * A subclass picks and converts its encoding, and calls `modified()` whenever it really changes something:
 * the write gate does the rest. It also tells its `recorder` of each element that it changes.
 */
export abstract class Value implements BlockHolder {
  modification: Modification = 'none'
  /** Set on a view that is open for writing, while changes are being captured. */
  recorder: ElementRecorder | undefined = undefined
  protected readonly heap: Heap

  constructor(
    readonly space: ValueSpace,
    readonly cell: Block,
  ) {
    this.heap = space.heap
  }

  abstract get type(): TypeName
  /** As OBJECT ENCODING names it. */
  abstract get encoding(): string
  /** Elements, or the bytes of a string. */
  abstract get length(): number
  /** Bytes held outside the cell. Takes constant time. */
  abstract get payloadBytes(): number

  /** Makes a new cell hold the empty value. */
  abstract initialize(): void
  /** Makes a new cell hold a deep copy of `source`, in the same encoding. */
  abstract initializeFrom(source: this): void
  /** Frees everything but the cell. */
  abstract release(): void

  /** As TYPE names it. */
  get typeName(): string {
    return this.type
  }

  /** All that the key and its value take. */
  get memoryBytes(): number {
    return this.heap.capacity(this.cell) + this.payloadBytes
  }

  /** A key does not outlive its last element. */
  get isEmpty(): boolean {
    return this.length === 0
  }

  /** Bytes that the value keeps in the cell's tail. */
  get tailBytes(): number {
    return 0
  }

  /** When the first of its members expires, or Infinity. */
  get earliestMemberExpiry(): number {
    return Infinity
  }

  /** Removes up to `limit` members whose time is before `now`, and returns their names. */
  expireMembers?(now: number, limit: number): Bytes[]

  blockMoved(block: Block): void {
    this.payload = block
  }

  protected modified(): void {
    this.modification = 'content'
  }

  protected modifiedIncidentally(how: 'incidental' | 'redelivery' = 'incidental'): void {
    if (this.modification === 'none' || this.modification === 'redelivery') this.modification = how
  }

  /** Which of its type's encodings the value has. */
  protected get form(): number {
    return (this.heap.word(this.cell, META_WORD) & FORM_MASK) >>> FORM_SHIFT
  }

  protected get payload(): number {
    return this.heap.word(this.cell, PAYLOAD_WORD)
  }

  protected set payload(payload: number) {
    this.heap.setWord(this.cell, PAYLOAD_WORD, payload)
  }

  protected get block(): Block {
    return this.payload as Block
  }

  protected get listpack(): Listpack {
    return new Listpack(this.heap, this.block, this)
  }

  protected get root(): object {
    return this.space.root(this.payload)
  }

  /** Replaces the contents with a listpack of these elements. */
  protected becomeListpackOf(form: number, elements: readonly Element[]): void {
    this.becomeListpack(form, packElements(elements))
  }

  /** Replaces the contents with a copy of this listpack. */
  protected becomeListpack(form: number, bytes: Bytes): void {
    const block = this.heap.allocate(bytes.length)
    this.heap.setBytes(block, 0, bytes)
    this.release()
    this.become(form, block)
  }

  protected become(form: number, payload: number): void {
    const meta = this.heap.word(this.cell, META_WORD)
    this.heap.setWord(this.cell, META_WORD, (meta & ~FORM_MASK) | (form << FORM_SHIFT))
    this.payload = payload
  }
}
