import type { Random } from '../base/random'
import { Heap } from '../memory/heap'
import { Records } from '../structures/records'
import { CELL_WORDS } from './cell'

/** The settings that decide encodings, under their Redis names. */
export type EncodingLimits = Readonly<
  Record<
    | 'hash-max-listpack-entries'
    | 'hash-max-listpack-value'
    | 'hll-sparse-max-bytes'
    | 'list-compress-depth'
    | 'list-max-listpack-size'
    | 'proto-max-bulk-len'
    | 'set-max-intset-entries'
    | 'set-max-listpack-entries'
    | 'set-max-listpack-value'
    | 'stream-idmp-duration'
    | 'stream-idmp-maxsize'
    | 'stream-node-max-bytes'
    | 'stream-node-max-entries'
    | 'zset-max-listpack-entries'
    | 'zset-max-listpack-value',
    number
  >
>

/** What all values of one store share. */
export class ValueSpace {
  readonly heap = new Heap()
  readonly cells = new Records(this.heap, CELL_WORDS)

  // A large collection has one JavaScript object at its root. Its cell holds the object's number here.
  private readonly roots: (object | undefined)[] = []
  private readonly unusedRootNumbers: number[] = []

  constructor(
    readonly limits: EncodingLimits,
    readonly random: Random,
  ) {}

  get rootCount(): number {
    return this.roots.length - this.unusedRootNumbers.length
  }

  addRoot(root: object): number {
    const number = this.unusedRootNumbers.pop() ?? this.roots.length
    this.roots[number] = root
    return number
  }

  root(number: number): object {
    return this.roots[number]!
  }

  removeRoot(number: number): void {
    this.roots[number] = undefined
    this.unusedRootNumbers.push(number)
  }
}
