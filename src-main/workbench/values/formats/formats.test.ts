import { decode as readMsgpack, encode as writeMsgpack } from '@msgpack/msgpack'
import { decode as readCbor, encode as writeCbor } from 'cborg'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { views } from '.'
import type { Format } from '../../../api/values'
import { codecs } from '../codecs'
import { attemptEdit, base64, decode, edit, hex, latin1, oneLine } from '../testing/coding'
import { cbor } from './cbor'
import { Named, Pairs, type Datum } from './datum'
import { msgpack } from './msgpack'
import { parseNotation } from './parse-notation'
import { printNotation } from './print-notation'

const as = (format: Format) => ({ layers: [], format })
const pickled =
  '{"id": 9223372036854775809, "n": -300, "p": 1.0, "a": ["é"], "b": ["é"], "t": tuple([true, null])}'

/** Made by Python's msgpack, cbor2, protobuf and pickle, and by PHP 8.2. */
const samples: [Format, Buffer, string, lock: string | null][] = [
  [
    'msgpack',
    hex('84a26964cfffffffffffffffffa170cb3ff000000000000001c401ffa178d5056162'),
    `{"id": 18446744073709551615, "p": 1.0, 1: h'ff', "x": ext(5, h'6162')}`,
    null,
  ],
  [
    'cbor',
    hex('a46170f93e006171fa47c350006174c105626964c249400000000000000000'),
    '{"p": float16(1.5), "q": float32(100000.0), "t": tag(1, 5), "id": 1180591620717411303424}',
    null,
  ],
  [
    'protobuf',
    hex('12090a05707269636510011a0341646120818080808080801028fbffffffffffffffff0131000000000000f83f3a02fffe'),
    `{2: {1: "price", 2: 1}, 3: "Ada", 4: 9007199254740993, 5: -5, 6: 1.5, 7: h'fffe'}`,
    null,
  ],
  [
    'php',
    latin1(
      'a:6:{s:2:"id";i:9223372036854775807;s:2:"\xc3\xa9";s:1:"\xff";i:5;N;s:1:"u";O:1:"U":3:{s:4:"name";s:3:"Ada";s:4:"\0*\0n";i:7;s:4:"\0U\0p";a:2:{i:0;i:1;i:1;i:2;}}s:1:"e";E:3:"S:A";s:1:"t";b:1;}',
    ),
    `{"id": 9223372036854775807, "é": h'ff', 5: null, "u": object("U", {"name": "Ada", "\\u0000*\\u0000n": 7, "\\u0000U\\u0000p": [1, 2]}), "e": enum("S:A"), "t": true}`,
    null,
  ],
  [
    'php',
    latin1(
      'a:8:{i:0;d:0.1;i:1;d:1;i:2;d:10000000000000000;i:3;d:1.0E+17;i:4;d:0.0001;i:5;d:1.0E-5;i:6;d:-0;i:7;d:NAN;}',
    ),
    '[0.1, 1.0, 10000000000000000.0, 100000000000000000.0, 0.0001, 0.00001, -0.0, NaN]',
    null,
  ],
  [
    'php',
    latin1('a:2:{i:0;O:8:"stdClass":0:{}i:1;r:2;}'),
    '[object("stdClass", {}), reference(2)]',
    'inexact',
  ],
  [
    'pickle',
    base64(
      'KGRwMApWaWQKcDEKTDkyMjMzNzIwMzY4NTQ3NzU4MDlMCnNWbgpwMgpJLTMwMApzVnAKcDMKRjEuMApzVmEKcDQKKGxwNQpW6QpwNgphc1ZiCnA3Cmc1CnNWdApwOAooSTAxCk50cDkKcy4=',
    ),
    pickled,
    'format',
  ],
  [
    'pickle',
    base64(
      'gAJ9cQAoWAIAAABpZHEBigkBAAAAAAAAgABYAQAAAG5xAkrU/v//WAEAAABwcQNHP/AAAAAAAABYAQAAAGFxBF1xBVgCAAAAw6lxBmFYAQAAAGJxB2gFWAEAAAB0cQiIToZxCXUu',
    ),
    pickled,
    'format',
  ],
  [
    'pickle',
    base64(
      'gAWVRQAAAAAAAAB9lCiMAmlklIoJAQAAAAAAAIAAjAFulErU/v//jAFwlEc/8AAAAAAAAIwBYZRdlIwCw6mUYYwBYpRoBYwBdJSIToaUdS4=',
    ),
    pickled,
    'format',
  ],
  [
    'pickle',
    base64(
      'gASVYQAAAAAAAABdlCiMCF9fbWFpbl9flIwEVXNlcpSTlCmBlH2UjARuYW1llIwDQWRhlHNij5QoSwGQQwH/lIwLY29sbGVjdGlvbnOUjAtPcmRlcmVkRGljdJSTlClSlIwBYZRLAXNoAGUu',
    ),
    `[object("__main__.User", {"name": "Ada"}), set([1]), h'ff', object("collections.OrderedDict", {"a": 1}), cycle()]`,
    'format',
  ],
]

describe.each(samples)('%s sample %#', (format, bytes, text, lock) => {
  test('is detected, and shown with its types and digits', async () => {
    const decoded = await decode(bytes)
    expect([decoded.format, oneLine(decoded.text), decoded.lock]).toEqual([format, text, lock])
  })

  test('is read or refused, whatever bytes are damaged', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 3 }),
        async (faults) => {
          const damaged = faults.reduce((sum, [at, byte]) => sum.with(at, byte), new Uint8Array(bytes))
          const answer = await codecs.decode({ bytes: damaged, ...as(format) })
          if ('problem' in answer) expect(answer.problem).toEqual({ kind: 'malformed', step: format })
        },
      ),
      { numRuns: 300 },
    ))
})

test.each(Object.keys(views) as Format[])(
  'any bytes that are editable as %s are written back the same',
  (format) =>
    fc.assert(
      fc.asyncProperty(fc.uint8Array({ maxLength: 12 }), async (bytes) => {
        const answer = await codecs.decode({ bytes, ...as(format) })
        if ('problem' in answer || answer.value.lock) return
        expect(views[format].write!(answer.value.text, Buffer.from(bytes))).toEqual(Buffer.from(bytes))
      }),
      { numRuns: 500 },
    ),
)

const { datum } = fc.letrec<{ datum: Datum }>((tie) => ({
  datum: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    fc.bigInt(-(2n ** 63n), 2n ** 64n - 1n),
    fc.bigInt(-70_000n, 70_000n),
    fc.double(),
    fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.array(tie('datum'), { maxLength: 20, size: 'max' }),
    fc.array(fc.tuple(tie('datum'), tie('datum')), { maxLength: 4 }).map((entries) => new Pairs(entries)),
  ),
}))

test.each([
  ['MessagePack', msgpack],
  ['CBOR', cbor],
])('any data outlasts the notation and %s', (_, { read, write }) => {
  fc.assert(
    fc.property(datum, (data) => void expect(read(write!(parseNotation(printNotation(data))))).toEqual(data)),
  )
})

test('MessagePack and CBOR are written as other libraries write and read them', () => {
  fc.assert(
    fc.property(
      fc.jsonValue({ maxDepth: 3 }).filter((data) => !JSON.stringify(data).includes('__proto__')),
      (data) => {
        for (const [{ show, write }, theirs, read] of [
          [views.msgpack, Buffer.from(writeMsgpack(data)), readMsgpack],
          [views.cbor, Buffer.from(writeCbor(data)), readCbor],
        ] as const) {
          expect(write!(show(theirs), theirs)).toEqual(theirs)
          expect(read(write!(JSON.stringify({ data: String(data) }), theirs))).toEqual({ data: String(data) })
        }
      },
    ),
  )
})

test('every 16-bit float but a NaN is written back the same', () => {
  for (let bits = 0; bits < 1 << 16; bits++) {
    const bytes = Buffer.from([0xf9, bits >> 8, bits & 255])
    const half = cbor.read(bytes) as Named
    if (!Number.isNaN(half.parts[0]) && !cbor.write!(half).equals(bytes)) expect.fail(bytes.toString('hex'))
  }
})

test.each([
  ['msgpack', '82 a1 6e 07 a1 66 ca 3dcccccd', '7', '300', '82 a1 6e cd012c a1 66 ca 3dcccccd'],
  ['cbor', 'a2 61 6e 07 61 66 f9 3c00', '7', '-8', 'a2 61 6e 27 61 66 f9 3c00'],
  ['protobuf', '0a 05 0a 03 416461 15 0000c03f', 'Ada', 'Grace', '0a 07 0a 05 4772616365 15 0000c03f'],
  [
    'php',
    Buffer.from('a:1:{i:0;s:1:"e";}').toString('hex'),
    'e',
    'é',
    Buffer.from('a:1:{i:0;s:2:"é";}').toString('hex'),
  ],
] as const)('an edit in %s changes lengths and nothing else', async (format, stored, from, to, saved) => {
  expect(await edit(hex(stored), (text) => text.replace(from, to), as(format))).toEqual(hex(saved))
})

test.each([
  ['msgpack', '81 a1 6e d3 0000000000000007', '{"n": 7}'],
  ['cbor', 'bf 7f 61 61 61 62 ff 07 ff', '{"ab": 7}'],
  ['protobuf', '08 87 00', '{1: 7}'],
] as const)('%s that is longer than it need be is shown, and read-only', async (format, stored, text) => {
  const decoded = await decode(hex(stored), as(format))
  expect([oneLine(decoded.text), decoded.lock]).toEqual([text, 'inexact'])
})

test.each([
  ['msgpack', '01', '18446744073709551616'],
  ['msgpack', '01', 'float32(1e+300)'],
  ['msgpack', '01', 'tag(1, 2)'],
  ['cbor', '01', 'float16(1.1)'],
  ['php', '4e3b', '9223372036854775808'],
  ['php', '4e3b', '{ 1.5: 1 }'],
  ['protobuf', '0801', '{ "name": 1 }'],
] as const)('%s refuses what it cannot hold, and rounds nothing: %s to %s', async (format, stored, what) => {
  expect(await attemptEdit(hex(stored), () => what, as(format))).toEqual({ problem: { kind: 'unfit', what } })
})

test.each([
  ['msgpack', '[1, 2', 5],
  ['msgpack', '["\\ud800"]', 1],
  ['msgpack', "[h'0']", 1],
  ['hex', '00 1 02', 3],
  ['hex', '00 zz', 3],
] as const)('a mistake in %s is pointed at: %s', async (format, typed, at) => {
  expect(await attemptEdit(hex('01'), () => typed, as(format))).toEqual({ problem: { kind: 'syntax', at } })
})

test.each([
  ['msgpack', 'dd ffffffff 01'],
  ['cbor', '9b 7fffffffffffffff 01'],
  ['cbor', '5b ffffffffffffffff'],
  ['protobuf', '0a ffffffff0f'],
  ['pickle', '8004 8e ffffffffffffff7f 2e'],
  ['php', Buffer.from('a:4000000000:{}').toString('hex')],
] as const)('a length that is only declared is refused in %s', async (format, stored) => {
  expect(await codecs.decode({ bytes: hex(stored), ...as(format) })).toHaveProperty(
    'problem.kind',
    'malformed',
  )
})

test.each([
  ['json', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
  ['msgpack', '\x91'.repeat(100_000)],
  ['cbor', '\xc1'.repeat(100_000)],
  ['php', 'a:1:{i:0;'.repeat(100_000)],
  ['pickle', `N${'\x85'.repeat(100_000)}.`],
] as const)('nesting past the limit is refused in %s', async (format, stored) => {
  expect(await codecs.decode({ bytes: latin1(stored), ...as(format) })).toEqual({
    problem: { kind: 'too-deep', limit: 200 },
  })
})

test('a pickle that doubles itself is shown as it is stored, with the reason', async () => {
  const decoded = await decode(latin1(`\x80\x02N${'2\x86'.repeat(100)}.`))
  expect(decoded).toMatchObject({ format: 'hex', unopened: { kind: 'too-costly' } })
})

test('a pickle that would call a function only names it', async () => {
  const { text } = await decode(latin1("cbuiltins\nprint\n(S'hi\\n'\ntR."), as('pickle'))
  expect(oneLine(text)).toBe('object("builtins.print", tuple(["hi\\n"]))')
})
