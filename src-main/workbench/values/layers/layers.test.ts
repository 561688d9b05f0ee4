import { deflateSync, gunzipSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { decompress as unpackLz4 } from 'lz4js'
import { uncompress as unpackSnappy } from 'snappyjs'
import { describe, expect, test } from 'vitest'
import { packings } from '.'
import type { Layer } from '../../../api/values'
import { codecs } from '../codecs'
import { largestPayload } from '../limits'
import { base64, decode, edit, hex, latin1 } from '../testing/coding'

const json = '{"name":"Ada","tags":["ada","ada","ada","ada"]}'
const tooLarge = { kind: 'too-large', limit: largestPayload }

/** Made by Python's gzip, zlib, brotli and cramjam, and by the zstd and lz4 programs. */
const samples = {
  gzip: 'H4sIAAAAAAACA6tWykvMTVWyUnJMSVTSUSpJTC9WsopWSgTz0MnYWgDLCIC6LwAAAA==',
  zlib: 'eJyrVspLzE1VslJyTElU0lEqSUwvVrKKVkoE89DJ2FoASisNnw==',
  deflate: 'q1bKS8xNVbJSckxJVNJRKklML1ayilZKBPPQydhaAA==',
  brotli: 'Gy4A+J0HdhvHB1dTMyUnQUYpsrVXQWGpw9JVZH0tiSq6CKMbeOCJXrAKyiLpwwE=',
  zstd: 'KLUv/QRYHQEA0HsibmFtZSI6IkFkYSIsInRhZ3MiOlsiYV19AgApCIhrjgEzM2t/',
  lz4: 'BCJNGHRAvSUAAADxCXsibmFtZSI6IkFkYSIsInRhZ3MiOlsiYQ4ACQYAUGRhIl19kdc+SwAAAACEnxdl',
  snappy: 'L1x7Im5hbWUiOiJBZGEiLCJ0YWdzIjpbImEFDj4GAARdfQ==',
}

const repetitive = fc
  .array(fc.tuple(fc.uint8Array({ maxLength: 300, size: 'max' }), fc.nat(40)), { maxLength: 6 })
  .map((runs) => Buffer.concat(runs.flatMap(([bytes, times]) => Array(times).fill(bytes))))

describe.each(Object.entries(samples) as [Layer, string][])('%s', (layer, sample) => {
  const bytes = base64(sample)
  const reading = { layers: [layer], format: 'hex' as const }

  test('is detected, also inside Base64, and an edit goes back through both', async () => {
    expect(await decode(bytes)).toMatchObject({ layers: [layer], format: 'json', lock: null })
    expect(await decode(latin1(sample))).toMatchObject({ layers: ['base64', layer], format: 'json' })
    const saved = await edit(latin1(sample), (text) => text.replace('Ada', 'Grace'))
    expect((await packings[layer].unpack(base64(saved.toString()))).toString()).toBe(
      json.replace('Ada', 'Grace'),
    )
  })

  test('is not packed anew if its payload is the same', async () => {
    expect(await edit(bytes, (text) => `${text}\n`)).toEqual(bytes)
  })

  test('gives back whatever it packed', () =>
    fc.assert(
      fc.asyncProperty(repetitive, async (payload) => {
        const unpacked = await packings[layer].unpack(await packings[layer].pack(payload, bytes))
        expect(unpacked.equals(payload)).toBe(true)
      }),
    ))

  test('is refused when cut short, or followed by bytes that saving would drop', async () => {
    const cuts = Array.from(bytes, (_, length) => bytes.subarray(0, length))
    for (const damaged of [...cuts, Buffer.concat([bytes, latin1('\0more')])]) {
      expect(await codecs.decode({ bytes: damaged, ...reading })).toEqual({
        problem: { kind: 'malformed', step: layer },
      })
    }
  })

  test('answers, whatever byte is damaged', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
        const answer = await codecs.decode({ bytes: bytes.with(at, byte), ...reading })
        if ('problem' in answer) expect(['malformed', 'too-large']).toContain(answer.problem.kind)
      }),
    ))

  test('unpacks up to the limit, and not a byte more', async () => {
    const { pack, unpack } = packings[layer]
    expect((await unpack(await pack(Buffer.alloc(largestPayload), bytes))).length).toBe(largestPayload)
    const bomb = await pack(Buffer.alloc(largestPayload + 1), bytes)
    expect(await codecs.decode({ bytes: bomb, ...reading })).toEqual({ problem: tooLarge })
  })
})

test('other libraries read the LZ4 and Snappy that are written', () =>
  fc.assert(
    fc.asyncProperty(repetitive, async (payload) => {
      const packedBy = (layer: Layer) => packings[layer].pack(payload, payload)
      expect(payload.equals(unpackLz4(await packedBy('lz4')))).toBe(true)
      expect(payload.equals(unpackSnappy(await packedBy('snappy')))).toBe(true)
    }),
  ))

test('a size that is only declared is not believed', async () => {
  const snappy = await codecs.decode({ bytes: hex('ff ff ff ff 0f 00 61'), layers: ['snappy'] })
  const zstd = await codecs.decode({ bytes: hex('28b52ffd a0 ffffff7f 090000 61'), layers: ['zstd'] })
  expect([snappy, zstd]).toEqual([{ problem: tooLarge }, { problem: { kind: 'malformed', step: 'zstd' } }])
})

test.each([gzipSync, deflateSync])('a bomb is shown as it is stored, with the reason', async (pack) => {
  expect(await decode(pack(Buffer.alloc(64 << 20)))).toMatchObject({
    layers: [],
    format: 'hex',
    unopened: tooLarge,
  })
})

test('no more than four layers are opened', async () => {
  let bytes = latin1(json)
  for (let count = 0; count < 6; count++) bytes = gzipSync(bytes)
  expect((await decode(bytes)).layers).toHaveLength(4)
  const saved = await edit(gzipSync(gzipSync(json)), (text) => text.replace('Ada', 'Al'))
  expect(gunzipSync(gunzipSync(saved)).toString()).toBe(json.replace('Ada', 'Al'))
})

test.each([
  ['padded', '+/8=', '+/8AAQ=='],
  ['unpadded and URL-safe', '-_8', '-_8AAQ'],
  ['wrapped', '+/8A\r\nAA==\r\n', '+/8A\r\nAAAB\r\n'],
])('Base64 that is %s stays so', async (_, stored, saved) => {
  const edited = await edit(latin1(stored), (text) => `${text} 00 01`, { layers: ['base64'], format: 'hex' })
  expect(edited.toString()).toBe(saved)
})

test.each(['YQ==YQ==', 'YR==', 'Y Q==', '+_8=', 'Y'])(
  '%s is not Base64 that could be written back',
  async (text) => {
    expect(await codecs.decode({ bytes: latin1(text), layers: ['base64'] })).toHaveProperty(
      'problem.kind',
      'malformed',
    )
  },
)
