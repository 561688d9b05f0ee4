import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SnapshotError } from '../../engine'
import { EVERY_RECORD, fileOf, loadBytes } from '../../engine/persistence/testing/files'
import { seededRandom } from '../../engine/testing/seeded-random'
import { createTestStore } from '../../engine/testing/test-store'
import { Dice } from '../differential/dice'
import { SEED } from '../support/seed'

const folder = process.env.KEYGLASS_SNAPSHOTS
const ROUNDS = Number(process.env.KEYGLASS_STEPS ?? 4000)
/** No seed is larger than 4 KB, and LZF grows nothing more than 88 times. */
const MEMORY_CAP = 8 * 2 ** 20

const OVERSIZED_LENGTHS =
  '7fff 8000100000 807fffffff 80ffffffff 810000000100000000 81ffffffffffffffff c3ff c30480ffffffff f0ffffffff feffffffff'.split(
    ' ',
  )

function mutate(dice: Dice, file: Buffer): Buffer {
  const at = dice.between(9, file.length - 1)
  const splice = (removed: number, added: Buffer) =>
    Buffer.concat([file.subarray(0, at), added, file.subarray(at + removed)])
  const oversized = Buffer.from(dice.pick(...OVERSIZED_LENGTHS), 'hex')
  return dice.pick(
    () => splice(1, Buffer.of(file[at]! ^ (1 << dice.between(0, 7)))),
    () => splice(1, Buffer.of(file[at]! + dice.pick(-1, 1))),
    () => splice(1, Buffer.of(dice.between(0, 255))),
    () => splice(dice.pick(1, oversized.length), oversized),
    () => splice(dice.between(1, 8), Buffer.alloc(0)),
  )()
}

/** A file that loads must give keys that can be read from both ends, and that survive a round trip. */
function exercise({ call, engine }: ReturnType<typeof createTestStore>) {
  for (const { index } of engine.keyspace.databases.filter((db) => db.size > 0)) {
    call(['SELECT', index])
    for (const key of call('KEYS *') as string[]) {
      if (call(['TYPE', key]) === 'stream') {
        expect(call(['XREVRANGE', key, '+', '-'])).toEqual((call(['XRANGE', key, '-', '+']) as []).reverse())
        expect(call(['XINFO', 'STREAM', key, 'FULL'])).not.toHaveProperty('error')
      }
      expect(call(['RESTORE', key, 0, call(['DUMP', key]) as string, 'REPLACE'])).toBe('OK')
    }
  }
}

async function fuzz(seeds: Buffer[]) {
  const store = createTestStore()
  const { keyspace } = store.engine
  const dice = new Dice(seededRandom(SEED))
  const outcomes = new Set<string>()
  for (let round = 0; round < ROUNDS; round++) {
    const seed = dice.pick(...seeds)
    // With no checksum, damage has to be caught where it is.
    let file =
      Number(seed.toString('latin1', 6, 9)) < 5
        ? seed
        : Buffer.concat([seed.subarray(0, -8), Buffer.alloc(8)])
    for (let edits = dice.pick(1, 1, 1, 2, 4); edits > 0; edits--) file = mutate(dice, file)
    try {
      await loadBytes(store.engine, file, { chunkBytes: dice.pick(7, 4096) })
      outcomes.add('loaded')
    } catch (error) {
      if (!(error instanceof SnapshotError))
        throw new Error(`Failed on ${file.toString('hex')}`, { cause: error })
      outcomes.add(error.kind)
      expect(keyspace.size).toBe(0)
    }
    expect(keyspace.space.heap.allocatedBytes).toBeLessThan(MEMORY_CAP)
    exercise(store)
    keyspace.flush()
    expect(keyspace.space.heap.allocatedBytes).toBe(0)
  }
  expect([...outcomes]).toEqual(expect.arrayContaining(['loaded', 'damaged', 'truncated']))
}

test('a file that is cut anywhere is called truncated', async () => {
  const { engine } = createTestStore()
  const file = fileOf(EVERY_RECORD)
  for (let length = 1; length < file.length; length++)
    await expect(loadBytes(engine, file.subarray(0, length))).rejects.toMatchObject({ kind: 'truncated' })
})

test('a flipped bit anywhere is noticed', async () => {
  const { engine } = createTestStore()
  const file = fileOf(EVERY_RECORD)
  for (let at = 0; at < file.length; at++) {
    const flipped = Buffer.from(file.with(at, file[at]! ^ (1 << (at % 8))))
    await expect(loadBytes(engine, flipped)).rejects.toBeInstanceOf(SnapshotError)
  }
})

test('damage to any kind of record gives a clear error or sound keys, and leaks nothing', () =>
  fuzz(EVERY_RECORD.map((record) => fileOf([record]))))

test.skipIf(!folder)("so does damage to real servers' files", () => {
  const names = readdirSync(folder!, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.rdb'),
  )
  return fuzz(
    names
      .sort()
      .map((name) => readFileSync(join(folder!, name)))
      .filter(({ length }) => length > 20 && length < 4096),
  )
})
