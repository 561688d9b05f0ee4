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
