import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../base/bytes'
import { packElements } from '../../structures/listpack'
import { lzfCompress } from '../../structures/lzf'
import { createTestStore } from '../../testing/test-store'
import { Opcode, Prefix, RdbType } from '../format'
import { fileOf, listpack, loadBytes } from '../testing/files'
import { finish } from '../work'
import { Input } from './input'
import { PackedListpack } from './packed'
import { isPackedAsStored } from './sound-listpack'

const text = fc.oneof(
  fc.string({ unit: fc.constantFrom('a', '1', '-'), maxLength: 70, size: 'max' }),
  fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }).map(String),
  fc.integer({ min: -5000, max: 40_000 }).map(String),
)
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 1 })

function damaged(bytes: Buffer, changes: [number, number][]): Buffer {
  for (const [at, byte] of changes) bytes[at % bytes.length] = byte
  return bytes
}

test('a string at hand is the one that the patient reader gives, and any other is left unread', () => {
  const stored = fc.oneof(
    text.map((content) => fileOf([content]).subarray(9, -9)),
    fc.string({ maxLength: 600, size: 'max' }).map((content) => fileOf([content]).subarray(9, -9)),
    text.map((whole) => {
      const content = whole.slice(0, 63)
      const packed = Bytes.allocate(100)
      const size = lzfCompress(Bytes.of(content), packed)
      return Buffer.of(Prefix.lzf, size, content.length, ...packed.slice(0, size).view())
    }),
  )
  let atHand = 0
  fc.assert(
    fc.property(stored, damage, (bytes, changes) => {
      const file = Bytes.wrap(Buffer.concat([damaged(bytes, changes), Buffer.alloc(2000)]))
      const [quick, patient] = [Input.of(file), Input.of(file)]
      const found = quick.stringAtHand()
      if (found) atHand++
      expect([found?.toString(), quick.offset]).toEqual([
        found && String(finish(patient.string())),
        patient.offset,
      ])
    }),
    { numRuns: 1000 },
  )
  expect(atHand).toBeGreaterThan(500)
})

test('a listpack is taken whole only if it is sound, and as the store would pack it', () => {
  let taken = 0
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { maxLength: 4 }), damage, (pairs, changes) => {
      const bytes = Bytes.wrap(damaged(Buffer.from(listpack(...pairs.flat()), 'latin1'), changes))
      if (!isPackedAsStored(bytes, 3)) return
      taken++
      const fields = new Map<string, Bytes[]>()
      for (const packed = new PackedListpack(bytes); packed.hasMore;) {
        const pair = [packed.nextBytes(), packed.nextBytes()]
        fields.set(String(pair[0]), pair)
      }
      expect(fields.size).toBeLessThanOrEqual(3)
      expect(String(packElements([...fields.values()].flat()))).toBe(String(bytes))
    }),
    { numRuns: 1000 },
  )
  expect(taken).toBeGreaterThan(200)
})

test('a size hint that overstates leaves no memory behind', async () => {
  const records = [RdbType.string, 'key', 'v', Opcode.property, 'padding', Prefix.length32, 0, 1, 0, 0]
  const hint = [Opcode.sizeHint, Prefix.length32, 255, 255, 255, 255, 0]
  const memoryWith = async (start) => {
    const { engine } = createTestStore()
    await loadBytes(engine, fileOf([start, records, Buffer.alloc(2 ** 16)]))
    return engine.status().memoryBytes
  }
  const plain = await memoryWith([])
  expect(await memoryWith(hint)).toBe(plain)
  expect(await memoryWith([Opcode.database, 1, hint, Opcode.database, 0])).toBe(plain)
})
