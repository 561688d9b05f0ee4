import { CodecError, deeper } from '../problem'
import { Named, Pairs, type Datum } from './datum'
import { tokensOf, type Token } from './tokens'

const constants = new Map<string, Datum>([
  ['null', null],
  ['true', true],
  ['false', false],
  ['NaN', NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
])

/** The reverse of `printNotation`. */
export function parseNotation(text: string): Datum {
  const tokens = tokensOf(text)
  const following = (): Token => tokens.next().value ?? { text: '', at: text.length }
  let token = following()

  function accept(wanted: string): boolean {
    if (token.text !== wanted) return false
    token = following()
    return true
  }

  function expect(wanted: string): void {
    if (!accept(wanted)) throw mistakeAt(token)
  }

  function itemsUntil<Item>(closer: string, parseItem: () => Item): Item[] {
    const items: Item[] = []
    while (!accept(closer)) {
      if (items.length > 0) expect(',')
      items.push(parseItem())
    }
    return items
  }

  function parse(depth: number): Datum {
    const inner = (): Datum => parse(deeper(depth))
    const entry = (): [Datum, Datum] => {
      const key = inner()
      expect(':')
      return [key, inner()]
    }
    if (accept('[')) return itemsUntil(']', inner)
    if (accept('{')) return new Pairs(itemsUntil('}', entry))
    const word = token
    token = following()
    if (!/^[a-z]\w*$/.test(word.text) || !accept('(')) return parseWord(word)
    const parts = itemsUntil(')', inner)
    if (parts.length > 2) throw mistakeAt(word)
    return new Named(word.text, ...parts)
  }

  const datum = parse(0)
  expect('')
  return datum
}

function parseWord(token: Token): Datum {
  const { text } = token
  const constant = constants.get(text)
  if (constant !== undefined) return constant
  if (/^-?\d+$/.test(text)) return BigInt(text)
  if (/^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) return Number(text)
  if (/^h'[0-9a-fA-F]*'$/.test(text) && text.length % 2 === 1) return Buffer.from(text.slice(2, -1), 'hex')
  const string = text.startsWith('"') ? parseString(text) : undefined
  // Half of a surrogate pair has no UTF-8.
  if (string === undefined || /\p{Surrogate}/u.test(string)) throw mistakeAt(token)
  return string
}

function parseString(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted) as string
  } catch {
    return undefined
  }
}

function mistakeAt({ at }: Token): CodecError {
  return new CodecError({ kind: 'syntax', at })
}
