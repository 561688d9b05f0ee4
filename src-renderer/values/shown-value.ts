import type { Output } from '../../src-main/api'
import type { Decoded, Reading } from '../../src-main/api/values'

export type NumberedPart = Output<'value.read'>

export interface ShownValue {
  /** What was read from the store. */
  part: NumberedPart
  /** What was decoded: the part's own bytes, or an edit of them that was made in another format. */
  bytes: Uint8Array
  decoded: Decoded
}

export interface UnsavedValue {
  shown: ShownValue
  text: string
  chosen: Partial<Reading>
}
