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

/** Whether each of `terms` is in one of the texts, in either ASCII case. The texts hold one byte per character. */
export function containingAll(terms: Uint8Array[]): (...texts: string[][]) => boolean {
  const patterns = terms.map((term) => new RegExp(Array.from(term, patternOf).join('')))
  return (...groups) =>
    patterns.every((pattern) => groups.some((texts) => texts.some((text) => pattern.test(text))))
}

function patternOf(byte: number): string {
  const character = String.fromCharCode(byte)
  if (/[a-z]/i.test(character)) return `[${character.toLowerCase()}${character.toUpperCase()}]`
  return `\\x${byte.toString(16).padStart(2, '0')}`
}
