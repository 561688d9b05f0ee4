import { longestNotation } from '../limits'
import { CodecError, deeper } from '../problem'
import { Named, Pairs, type Datum } from './datum'

const longestExcerpt = 60

/** JSON, extended so that no type is lost: `1.0` is a float, `h'00ff'` is bytes, and a key may be anything. */
export function printNotation(root: Datum): string {
  const pieces: string[] = []
  const enclosing = new Set<Datum>()
  let length = 0

  function put(piece: string): void {
    if ((length += piece.length) > longestNotation) throw new CodecError({ kind: 'too-costly' })
    pieces.push(piece)
  }

  function print(datum: Datum, indent: string, depth: number): void {
    if (!(datum instanceof Named || datum instanceof Pairs || Array.isArray(datum)))
      return put(wordFor(datum))
    if (enclosing.has(datum)) return put('cycle()')
    enclosing.add(datum)
    const [inner, below] = [`${indent}  `, deeper(depth)]
    if (datum instanceof Named) {
      put(`${datum.name}(`)
      datum.parts.forEach((part, nth) => {
        if (nth > 0) put(', ')
        print(part, indent, below)
      })
      put(')')
    } else if (datum instanceof Pairs) {
      printLines('{}', datum.entries, indent, ([key, value]) => {
        print(key, inner, below)
        put(': ')
        print(value, inner, below)
      })
    } else printLines('[]', datum, indent, (item) => print(item, inner, below))
    enclosing.delete(datum)
  }

  function printLines<Item>(
    brackets: string,
    items: Item[],
    indent: string,
    each: (item: Item) => void,
  ): void {
    if (items.length === 0) return put(brackets)
    const between = `,\n${indent}  `
    items.forEach((item, nth) => {
      put(nth === 0 ? `${brackets[0]!}\n${indent}  ` : between)
      each(item)
    })
    put(`\n${indent}${brackets[1]!}`)
  }

  print(root, '', 0)
  return pieces.join('')
}

/** For a writer that meets what its format cannot hold. */
export function unfit(datum: Datum): CodecError {
  const text = printNotation(datum).replace(/\n */g, ' ')
  const what = text.length > longestExcerpt ? `${text.slice(0, longestExcerpt)}…` : text
  return new CodecError({ kind: 'unfit', what })
}

function wordFor(datum: null | boolean | bigint | number | string | Buffer): string {
  if (typeof datum === 'string') return JSON.stringify(datum)
  if (Buffer.isBuffer(datum)) return `h'${datum.toString('hex')}'`
  if (typeof datum !== 'number') return String(datum)
  return Object.is(datum, -0) ? '-0.0' : String(datum).replace(/^-?\d+$/, '$&.0')
}
