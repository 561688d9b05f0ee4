import type { Bytes } from '../../../engine'
import { t } from '../../../language'
import { Refusal } from '../refusal'

const limits = { words: 32, bytes: 512 }

/** A filter runs on the apps' path. */
export function refuseCostlyFilter(words: Uint8Array[]): void {
  if (words.length > limits.words || words.some(({ length }) => length > limits.bytes))
    throw new Refusal(
      'invalid',
      t('A filter takes up to {words} words of {bytes} bytes. The previous filter still applies.', limits),
    )
}

/** Whether `term` is within the first `longest` bytes of `text`, in either ASCII case. */
export function holds({ buffer, start, end }: Bytes, term: Uint8Array, longest: number): boolean {
  const lastStart = Math.min(end, start + longest) - term.length
  for (let from = start; from <= lastStart; from++) {
    let at = 0
    while (at < term.length && lowerCase(buffer[from + at]!) === lowerCase(term[at]!)) at++
    if (at === term.length) return true
  }
  return false
}

function lowerCase(byte: number): number {
  return byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte
}
