import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { LZF_LARGEST_RATIO, lzfCompress, lzfDecompress, LzfDecoder } from './lzf'

const repetitive = fc
  .array(fc.tuple(fc.uint8Array({ maxLength: 70, size: 'max' }), fc.integer({ min: 1, max: 300 })))
  .map((runs) => Buffer.concat(runs.flatMap(([run, times]) => Array(times).fill(run))))
  .filter((data) => data.length > 0)

/** A range in the middle of a buffer, and a check that the rest is as it was. */
function fenced(length) {
  const buffer = Buffer.alloc(length + 16, 0xaa)
  const fencesStand = () => [...buffer.subarray(0, 8), ...buffer.subarray(-8)].every((byte) => byte === 0xaa)
  return { range: new Bytes(buffer, 8, 8 + length), fencesStand }
}

test('what is compressed comes back the same, at once or in pieces', () => {
  fc.assert(
    fc.property(repetitive, fc.integer({ min: 1, max: 500 }), (data, piece) => {
      const room = fenced(data.length * 2).range
      const packed = room.slice(0, lzfCompress(Bytes.wrap(data), room))
      expect(packed.length * LZF_LARGEST_RATIO).toBeGreaterThanOrEqual(data.length)
      const [whole, pieced] = [fenced(data.length).range, fenced(data.length).range]
      expect(lzfDecompress(packed, whole)).toBe(true)
      const decoder = new LzfDecoder(packed, pieced)
      while (decoder.advance(piece) === 'more');
      expect(whole.view().equals(data) && pieced.view().equals(data)).toBe(true)
    }),
  )
})

test('compression gives up rather than overrun its room', () => {
  fc.assert(
    fc.property(repetitive, fc.nat(400), (data, size) => {
      const { range, fencesStand } = fenced(size)
      const used = lzfCompress(Bytes.wrap(data), range)
      expect(fencesStand()).toBe(true)
      if (used > 0) expect(lzfDecompress(range.slice(0, used), Bytes.allocate(data.length))).toBe(true)
    }),
  )
})

test('arbitrary input never reaches outside the target', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40 }), fc.nat(300), (input, size) => {
      const { range, fencesStand } = fenced(size)
      lzfDecompress(Bytes.wrap(Buffer.from(input)), range)
      expect(fencesStand()).toBe(true)
    }),
    { numRuns: 2000 },
  )
})

test.each([
  ['a match before the start', '\x00a\x20\x01', 4],
  ['a run that is cut', '\x03ab', 4],
  ['a match that is cut', '\x00a\xe0\x00', 10],
  ['too little for the target', '\x01ab', 3],
  ['too much for the target', '\x00a\x20\x00', 3],
])('%s is refused', (_, input, size) => {
  expect(lzfDecompress(Bytes.of(input), fenced(size).range)).toBe(false)
})

test('a long repetition shrinks to a few bytes', () => {
  expect(lzfCompress(Bytes.of('ab'.repeat(1000)), Bytes.allocate(2000))).toBeLessThan(40)
})
