import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../base/bytes'
import { seededRandom } from '../../testing/seeded-random'
import { countRegisters, createRegisters, HyperLogLog } from '.'
import { corrupted, HEADER_BYTES, REGISTER_COUNT } from './format'
import { murmurHash64A } from './murmur'
import { findFault } from './self-test'
import { SparseEditor } from './sparse'

const GUARD = Buffer.from('guarding')

/** A string between other bytes, as in a page. Any access outside it fails the test. */
class GuardedStorage {
  bytes = Bytes.empty

  resize(length: number) {
    if (length === this.bytes.length) return this.bytes
    const buffer = Buffer.concat([GUARD, Buffer.alloc(length), GUARD])
    this.bytes.slice(0, Math.min(length, this.bytes.length)).copyTo(buffer, GUARD.length)
    this.bytes = new Bytes(buffer, GUARD.length, GUARD.length + length)
    this.bytes.at = (index) => {
      if (index >= length) throw new RangeError(`read at ${index} of ${length}`)
      return buffer[GUARD.length + index]!
    }
    return this.bytes
  }

  get guards() {
    const { buffer, start, end } = this.bytes
    return [buffer.subarray(0, start), buffer.subarray(end)]
  }
}

function create(sparseMaxBytes = 3000) {
  const storage = new GuardedStorage()
  HyperLogLog.initialize(storage)
  return { storage, sketch: new HyperLogLog(storage, sparseMaxBytes) }
}

function exactHash(data: Buffer, seed: bigint): bigint {
  const times = (value: bigint) => BigInt.asUintN(64, value * 0xc6a4a7935bd1e995n)
  const fold = (value: bigint) => value ^ (value >> 47n)
  const blockAt = (at: number) => Buffer.concat([data.subarray(at)], 8).readBigUInt64LE()
  let hash = seed ^ times(BigInt(data.length))
  for (let at = 0; at < data.length; at += 8) {
    hash = times(hash ^ (at + 8 <= data.length ? times(fold(times(blockAt(at)))) : blockAt(at)))
  }
  return fold(times(fold(hash)))
}

test('the hash on 32-bit halves equals the one in exact 64-bit arithmetic', () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 40, size: 'max' }), fc.nat(2 ** 32 - 1), (data, seed) => {
      const halves = new Int32Array(2)
      murmurHash64A(Bytes.wrap(Buffer.from(data)), seed, halves)
      expect(new BigUint64Array(halves.buffer)[0]).toBe(exactHash(Buffer.from(data), BigInt(seed)))
    }),
    { numRuns: 2000 },
  )
})

test('sparse registers hold the highest rank given, in any order, and keep it on becoming dense', () => {
  const indexes = fc.oneof(
    fc.nat(12),
    fc.nat(REGISTER_COUNT - 1),
    fc.nat(70).map((back) => REGISTER_COUNT - 1 - back),
  )
  const ranks = fc.oneof(fc.integer({ min: 1, max: 2 }), fc.integer({ min: 1, max: 32 }))
  fc.assert(
    fc.property(fc.array(fc.tuple(indexes, ranks), { maxLength: 80, size: 'max' }), (changes) => {
      const { storage, sketch } = create()
      const editor = new SparseEditor(storage, Infinity)
      const model = createRegisters()
      for (const [index, rank] of changes) {
        expect(editor.raise(index, rank)).toBe(rank > model[index]! ? 'raised' : 'kept')
        model[index] = Math.max(model[index]!, rank)
      }
      expect(Buffer.compare(sketch.registers(), model)).toBe(0)
      expect(sketch.count()).toBe(countRegisters(model))
      sketch.makeDense()
      expect(Buffer.compare(sketch.registers(), model)).toBe(0)
    }),
  )
})

test('a rank too high for the sparse encoding makes it dense', () => {
  const { sketch } = create()
  const registers = createRegisters().fill(33, 100, 101).fill(2, 5, 9)
  sketch.raiseTo(registers)
  expect(sketch.isDense).toBe(true)
  expect(Buffer.compare(sketch.registers(), registers)).toBe(0)
})

test('damaged runs give an answer or the error for damage, and nothing outside the string is touched', () => {
  const actions = [
    (sketch: HyperLogLog) => sketch.count(),
    (sketch: HyperLogLog) => sketch.describeRuns(),
    (sketch: HyperLogLog) => ['a', 'b', 'c', 'd'].map((element) => sketch.add(Bytes.of(element))),
    (sketch: HyperLogLog) => sketch.raiseTo(createRegisters().fill(1, 0, 9)),
    (sketch: HyperLogLog) => sketch.makeDense(),
  ]
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 12 }), fc.constantFrom(...actions), (runs, action) => {
      const { storage, sketch } = create(24)
      storage
        .resize(HEADER_BYTES + runs.length)
        .view()
        .set(runs, HEADER_BYTES)
      let failure: unknown = corrupted
      try {
        action(sketch)
      } catch (error) {
        failure = error
      }
      expect(failure).toBe(corrupted)
      expect(storage.guards).toEqual([GUARD, GUARD])
    }),
    { numRuns: 2000 },
  )
})

test('the self-test reports a string that loses what is written to it', () => {
  const lossy = new GuardedStorage()
  const resize = lossy.resize.bind(lossy)
  lossy.resize = (length) => (length === lossy.bytes.length ? lossy.bytes.copy() : resize(length))
  expect(findFault(seededRandom(1), new GuardedStorage(), lossy)).toMatch(/^the encodings count 1 /)
})
