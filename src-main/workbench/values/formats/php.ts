import { readAll, type ByteReader } from '../byte-reader'
import { deeper, expectWellFormed, Malformed } from '../problem'
import { isBetween, Named, Pairs, textOrBytes, type Datum, type Structure } from './datum'
import { unfit } from './print-notation'

const specialFloats = new Map([
  ['INF', Infinity],
  ['-INF', -Infinity],
  ['NAN', NaN],
])

/** What `serialize()` makes. A reference counts the values before it, which an edit could shift, so none is written. */
export const php: Structure = {
  read: (bytes) => readAll(bytes, (reader) => read(reader, 0)),
  write: (datum) => Buffer.from(serialized(datum), 'latin1'),
}

function read(reader: ByteReader, depth: number): Datum {
  const word = (end: string, shape: RegExp): string => {
    const text = reader.until(end).toString('latin1')
    expectWellFormed(shape.test(text))
    return text
  }
  const integer = (end: string): bigint => BigInt(word(end, /^[+-]?\d{1,20}$/))
  const enclosed = (opener: string, closer: string): Datum => {
    const length = integer(`:${opener}`)
    const content = textOrBytes(reader.take(length))
    reader.expect(closer)
    return content
  }
  const members = (): Pairs => {
    const inner = (): Datum => read(reader, deeper(depth))
    const entries = reader.repeat<[Datum, Datum]>(integer(':{'), () => [inner(), inner()])
    reader.expect('}')
    return new Pairs(entries)
  }

  switch (reader.take(2).toString('latin1')) {
    case 'N;':
      return null
    case 'b:':
      return word(';', /^[01]$/) === '1'
    case 'i:':
      return integer(';')
    case 'd:': {
      const text = word(';', /^(-?INF|NAN|-?\d+(\.\d+)?([eE][+-]?\d+)?)$/)
      return specialFloats.get(text) ?? Number(text)
    }
    case 's:':
      return enclosed('"', '";')
    case 'a:': {
      const array = members()
      const isList = array.entries.every(([key], nth) => key === BigInt(nth))
      return isList ? array.entries.map(([, value]) => value) : array
    }
    case 'O:':
      return new Named('object', enclosed('"', '":'), members())
    case 'C:':
      return new Named('custom', enclosed('"', '":'), enclosed('{', '}'))
    case 'E:':
      return new Named('enum', enclosed('"', '";'))
    case 'r:':
    case 'R:':
      return new Named('reference', integer(';'))
    default:
      throw new Malformed()
  }
}

/** One character for each byte. */
function serialized(datum: Datum): string {
  if (datum === null) return 'N;'
  if (typeof datum === 'boolean') return `b:${Number(datum)};`
  if (typeof datum === 'number') return `d:${floatText(datum)};`
  if (isBetween(datum, -(2n ** 63n), 2n ** 63n - 1n)) return `i:${String(datum)};`
  if (isString(datum)) return `s:${counted(datum)};`
  if (Array.isArray(datum)) return `a:${membersText(datum.map((item, nth) => [BigInt(nth), item]))}`
  if (datum instanceof Pairs) return `a:${membersText(datum.entries)}`
  if (datum instanceof Named) {
    const [name, content] = datum.parts
    if (!isString(name)) throw unfit(datum)
    if (datum.name === 'enum' && content === undefined) return `E:${counted(name)};`
    if (datum.name === 'custom' && isString(content))
      return `C:${counted(name)}:${counted(content, '{', '}')}`
    if (datum.name === 'object' && content instanceof Pairs)
      return `O:${counted(name)}:${membersText(content.entries)}`
  }
  throw unfit(datum)
}

function membersText(entries: [Datum, Datum][]): string {
  const texts = entries.map(([key, value]) => {
    if (typeof key !== 'bigint' && !isString(key)) throw unfit(new Pairs([[key, value]]))
    return serialized(key) + serialized(value)
  })
  return `${entries.length}:{${texts.join('')}}`
}

function isString(datum: Datum | undefined): datum is string | Buffer {
  return typeof datum === 'string' || Buffer.isBuffer(datum)
}

function counted(content: string | Buffer, opener = '"', closer = '"'): string {
  const bytes = Buffer.from(content)
  return `${bytes.length}:${opener}${bytes.toString('latin1')}${closer}`
}

function floatText(value: number): string {
  for (const [text, special] of specialFloats) if (Object.is(value, special)) return text
  if (Object.is(value, -0)) return '-0'
  if (value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e17)) return String(value)
  return value
    .toExponential()
    .replace(/^(-?\d)e/, '$1.0e')
    .toUpperCase()
}
