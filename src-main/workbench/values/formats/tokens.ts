export interface Token {
  text: string
  at: number
}

export const punctuation = '{}[](),:'
const space = ' \t\n\r'

/** Splits JSON, or the notation that extends it, into strings, punctuation and words. It checks nothing. */
export function* tokensOf(text: string): Generator<Token, void> {
  for (let at = 0, end; at < text.length; at = end) {
    const first = text[at]!
    end = at + 1
    if (space.includes(first)) continue
    if (first === '"') {
      while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1
      end++
    } else if (!punctuation.includes(first)) {
      while (end < text.length && !punctuation.includes(text[end]!) && !space.includes(text[end]!)) end++
    }
    yield { text: text.slice(at, end), at }
  }
}
