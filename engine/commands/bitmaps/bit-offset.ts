import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { parseInt64 } from '../../base/int64'
import type { EncodingLimits } from '../../values/value-space'

const badOffset = new CommandError('ERR bit offset is not an integer or out of range')

/** `text` counts in steps of `unit` bits. The bit must be inside a string of the largest size allowed. */
export function parseBitOffset(text: Bytes, limits: EncodingLimits, unit = 1): number {
  const offset = Number(parseInt64(text) ?? -1) * unit
  if (offset < 0 || offset >= limits['proto-max-bulk-len'] * 8) throw badOffset
  return offset
}
