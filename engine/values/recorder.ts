import type { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { StringValue } from './string'
import type { Value } from './value'

/** What an element is, and so what `ElementRecorder.element` is told of it. A number that is missing is NaN. */
export const Part = {
  /** Of a hash: its name, its values, and its expiries in `was` and `is`. */
  field: 0,
  /** Of a set: its name. `before` or `after` is empty, and the other is missing. */
  member: 1,
  /** Of a sorted set: its name, and its scores in `was` and `is`. */
  score: 2,
  /** Of a list: pushed or popped at that end, or any other. Its index is `at`, and the list's length `was`. */
  head: 3,
  tail: 4,
  item: 5,
  /** Of a string: the bytes from `at` on, and the string's lengths in `was` and `is`. */
  range: 6,
  /** Of a stream: see `StreamReports`. */
  entry: 7,
  counters: 8,
  group: 9,
  consumer: 10,
  pending: 11,
} as const
export type Part = (typeof Part)[keyof typeof Part]

/** Hears from a value that is open for writing how each element changes. Ranges are good only during a call. */
export interface ElementRecorder {
  /** `before` is missing for an element that is added, and `after` for one that goes. */
  element(
    value: Value,
    part: Part,
    name: Bytes | undefined,
    before: Bytes | undefined,
    after: Bytes | undefined,
    was?: number,
    is?: number,
    at?: number,
  ): void
  /** These bytes are about to be changed in place, and the string may get another length. */
  editing(value: StringValue, from: number, to: number): void
  /** A counter is about to get this value. */
  assigning(value: StringValue, integer: Int64): void
}
