import { expect, test } from 'vitest'
import { Bytes } from './bytes'
import { xxh3 } from './xxh3'

// The digests are those of Redis 8.8's DIGEST.
test.each([
  [0, 0x2d06800538d394c2n],
  [1, 0xf0f28117d57ca107n],
  [3, 0x7eca569fdb3808fen],
  [4, 0x944e6413eb2b96f2n],
  [8, 0x8a4bc4f751237a77n],
  [9, 0xc35b26da4357c241n],
  [16, 0x7ac67d3c35b4821cn],
  [17, 0x719087369910ddabn],
  [128, 0xda7de2b4bc3c0cfen],
  [129, 0x145c18fdde4d60aen],
  [240, 0x7d14dc4b20b64944n],
  [241, 0xebf1cb4bcf7c2b28n],
  [1024, 0x1533b1f0c696d97dn],
  [1025, 0x3fe697778deedae3n],
  [100_000, 0x25616695d03fc10en],
])('%i bytes in the middle of a buffer hash as in Redis', (length, digest) => {
  const content = Array.from({ length }, (_, i) => (i * i * 31 + i + 200) & 0xff)
  expect(xxh3(new Bytes(Buffer.from([1, 2, 3, ...content, 4]), 3, 3 + length))).toBe(digest)
})
