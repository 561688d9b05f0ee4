import type { ByteReader } from '../byte-reader'
import { expectWellFormed } from '../problem'
import { Named, Pairs, textOrBytes, unsignedOf, type Datum } from './datum'

/** Python itself refuses to print a longer integer. */
const longestInteger = 4300
const escaped: Partial<Record<string, string>> = { n: '\n', r: '\r', t: '\t' }

/** The opcodes that put a value on the stack and take none from it. */
export const literals: Partial<Record<string, (reader: ByteReader) => Datum>> = {
  N: () => null,
  '\x88': () => true,
  '\x89': () => false,
  K: (reader) => reader.littleEndian(1),
  M: (reader) => reader.littleEndian(2),
  J: (reader) => signed(reader.take(4)),
  '\x8a': (reader) => signed(counted(reader, 1)),
  '\x8b': (reader) => signed(counted(reader, 4)),
  G: (reader) => reader.take(8).readDoubleBE(),
  '\x8c': (reader) => textOrBytes(counted(reader, 1)),
  X: (reader) => textOrBytes(counted(reader, 4)),
  '\x8d': (reader) => textOrBytes(counted(reader, 8)),
  U: (reader) => textOrBytes(counted(reader, 1)),
  T: (reader) => textOrBytes(counted(reader, 4)),
  C: (reader) => counted(reader, 1),
  B: (reader) => counted(reader, 4),
  '\x8e': (reader) => counted(reader, 8),
  '\x96': (reader) => new Named('bytearray', counted(reader, 8)),
  ']': () => [],
  '}': () => new Pairs([]),
  ')': () => new Named('tuple', []),
  '\x8f': () => new Named('set', []),
  c: (reader) => new Named('global', `${line(reader)}.${line(reader)}`),
  P: (reader) => new Named('persistent', line(reader)),
  '\x82': (reader) => new Named('extension', reader.littleEndian(1)),
  '\x83': (reader) => new Named('extension', reader.littleEndian(2)),
  '\x84': (reader) => new Named('extension', reader.littleEndian(4)),

  // Protocol 0 writes its values as lines of text.
  I(reader) {
    const text = line(reader)
    return text === '00' || text === '01' ? text === '01' : decimal(text)
  },
  L: (reader) => decimal(line(reader).replace(/L$/, '')),
  F(reader) {
    const text = line(reader)
    const value = Number(text.replace('inf', 'Infinity'))
    expectWellFormed(text === 'nan' || !Number.isNaN(value))
    return value
  },
  V: (reader) =>
    line(reader).replace(/\\(?:u[0-9a-f]{4}|U00(?:0[0-9a-f]|10)[0-9a-f]{4})/g, (escape) =>
      String.fromCodePoint(parseInt(escape.slice(2), 16)),
    ),
  S(reader) {
    const latin1 = line(reader)
      .slice(1, -1)
      .replace(/\\(x[0-9a-f]{2}|.)/g, (_, code: string) =>
        code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (escaped[code] ?? code),
      )
    return textOrBytes(Buffer.from(latin1, 'latin1'))
  },
}

export function line(reader: ByteReader): string {
  return reader.until('\n').toString('latin1')
}

export function decimal(text: string): bigint {
  expectWellFormed(text.length <= longestInteger && /^-?\d+$/.test(text))
  return BigInt(text)
}

function counted(reader: ByteReader, width: number): Buffer {
  return reader.take(reader.littleEndian(width))
}

function signed(littleEndian: Buffer): Datum {
  if (littleEndian.length > longestInteger) return new Named('long', littleEndian)
  return BigInt.asIntN(8 * littleEndian.length, unsignedOf(Buffer.from(littleEndian).reverse()))
}
