import { createHash } from 'node:crypto'
import { encode as writeMsgpack } from '@msgpack/msgpack'
import { encode as writeCbor } from 'cborg'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { codecs } from './codecs'
import { decode, hex, latin1, valueOf } from './testing/coding'

async function readingOf(bytes: Uint8Array) {
  const { layers, format } = await decode(bytes)
  return [...layers, format].join(' ')
}

const noise = (seed: number) => createHash('sha512').update(String(seed)).digest()

test.each([
  '',
  '7',
  '-1.5',
  '9007199254740993',
  'true',
  'null',
  '"quoted"',
  'N.',
  'i:5;',
  'test',
  'password',
  'x^abc',
  'BMW 320i',
  'GIF89a is a format',
  'internationalisation',
  'ThisIsAClassName',
  '/usr/local/share/doc',
  '1234567890123456',
  '[INFO] started',
  '{name}',
  '東京',
  'a\r\nb\n',
  '550e8400-e29b-41d4-a716-446655440000',
  '<svg onload="alert(1)"/>',
])('"%s" is text', async (text) => {
  expect(await readingOf(Buffer.from(text))).toBe('text')
})

test('words, numbers and names are text', () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof(
        fc.lorem(),
        fc.bigInt().map(String),
        fc.uuid(),
        fc.webUrl(),
        fc.stringMatching(/^[a-zA-Z]{4,32}$/),
      ),
      async (text) => (await readingOf(Buffer.from(text))) === 'text',
    ),
    { numRuns: 1000 },
  ))

test('digests and tokens are text, and random bytes are nothing in particular', async () => {
  const mistaken = []
  for (let seed = 0; seed < 2000; seed++) {
    const bytes = noise(seed).subarray(0, 1 + (seed % 32))
    for (const value of [bytes, latin1(bytes.toString('hex')), latin1(bytes.toString('base64'))]) {
      const reading = await readingOf(value)
      if (reading !== 'text' && reading !== 'hex') mistaken.push([value.toString('hex'), reading])
    }
  }
  expect(mistaken).toEqual([])
})

test.each(['80', '90', 'c0', '91 01', '08 01', 'a1 01 02', '00 00 00 00', 'ff ff ff ff'])(
  'the bytes %s are hex',
  async (digits) => {
    expect(await readingOf(hex(digits))).toBe('hex')
  },
)

test.each([
  [{ n: 7 }],
  [{ 名字: [1.5, null] }],
  [['order', 1001, 9.5]],
  [[{ id: 1, name: 'Ada' }]],
  [Array.from({ length: 40 }, (_, n) => n * 100)],
])('%j is told apart in MessagePack and in CBOR', async (data) => {
  expect([await readingOf(writeMsgpack(data)), await readingOf(writeCbor(data))]).toEqual(['msgpack', 'cbor'])
})

test.each([
  ['Hello from the other side', 'base64 text'],
  ['{"user":"ada"}', 'base64 json'],
  ['\x81\xa4name\xa3Ada', 'base64 msgpack'],
])('Base64 of %j is seen through', async (payload, reading) => {
  expect(await readingOf(latin1(latin1(payload).toString('base64')))).toBe(reading)
})

test.each([
  ['png', '89504e470d0a1a0a0000000d49484452'],
  ['jpeg', 'ffd8ffe000104a464946000101000001'],
  ['gif', '47494638376110001000810000008080'],
  ['webp', '52494646380000005745425056503820'],
  ['bmp', '424d36030000000000003600000028000000'],
  ['x-icon', '00000100010010100000000020005200'],
  ['avif', '00000020667479706176696600000000'],
])('an image is known as %s by its first bytes', async (type, head) => {
  const address = `data:image/${type};base64,${hex(head).toString('base64')}`
  expect(await decode(hex(head))).toMatchObject({ format: 'image', text: address, lock: 'format' })
})

test('one part of a longer value is never decoded, though it may look whole', async () => {
  const answer = await codecs.decode({
    bytes: latin1('{"a":1}'),
    format: 'json',
    layers: ['gzip'],
    isPart: true,
  })
  expect(valueOf(answer)).toMatchObject({ layers: [], format: 'text', text: '{"a":1}' })
})
