import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { SnapshotError } from '../../engine'
import { createStoreWithFiles, EVERY_KIND, resp } from '../../engine/formats/testing/text-files'
import { seededRandom } from '../../engine/testing/seeded-random'
import { Dice } from '../differential/dice'
import { SEED } from '../support/seed'

const ROUNDS = Number(process.env.KEYGLASS_STEPS ?? 200)
/** No seed is larger than 4 KB. */
const MEMORY_CAP = 8 * 2 ** 20

const NUMBERS = ['0', '-1', '1.5', '1e999', '2147483648', '9007199254740993', '18446744073709551616']
const TOKENS = [
  ...NUMBERS,
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '""',
  '"0-0"',
  '{"blob":1}',
  '{"base64":"/w=="}',
]

function mutate(dice: Dice, file: string): string {
  const at = dice.between(0, file.length)
  const replaceOne = (pattern: RegExp, by: (match: string) => string) => {
    let left = dice.between(0, Math.max((file.match(pattern)?.length ?? 0) - 1, 0))
    return file.replace(pattern, (match) => (left-- === 0 ? by(match) : match))
  }
  return dice.pick(
    () => file.slice(0, at),
    () => file.slice(0, at) + String.fromCharCode(dice.between(0, 255)) + file.slice(at + 1),
    () => file.slice(0, at) + file.slice(at + dice.between(1, 20)),
    () => replaceOne(/\d+/g, () => dice.pick(...NUMBERS)),
    () => replaceOne(/(?<=:)("[^"]*"|\d+|\[[^[\]]*]|\{[^{}]*})/g, () => dice.pick(...TOKENS)),
    () => replaceOne(/.*\n/g, (line) => dice.pick('', line + line)),
  )()
}

test.each(['a.jsonl', 'a.resp', 'a.txt'])(
  'damage to %s gives a clear error or sound keys, and leaks nothing',
  async (name) => {
    const { call, engine, exportTo, importText } = createStoreWithFiles()
    const { keyspace } = engine
    EVERY_KIND.forEach((command) => call(command))
    const seed = name === 'a.txt' ? EVERY_KIND.join('\n') : (await exportTo(name)).contents.toString('latin1')
    const dice = new Dice(seededRandom(SEED))
    const outcomes = new Set<string>()
    for (let round = 0; round < ROUNDS; round++) {
      keyspace.flush()
      expect(keyspace.space.heap.allocatedBytes).toBe(0)
      let file = seed
      for (let edits = dice.pick(1, 1, 2, 4); edits > 0; edits--) file = mutate(dice, file)
      try {
        await importText(name, Buffer.from(file, 'latin1'))
        outcomes.add('read')
      } catch (error) {
        if (!(error instanceof SnapshotError))
          throw new Error(`Failed on ${JSON.stringify(file)}`, { cause: error })
        outcomes.add('refused')
        expect(keyspace.size).toBe(0)
      }
      expect(keyspace.space.heap.allocatedBytes).toBeLessThan(MEMORY_CAP)
      for (const db of [0, 2]) {
        call(['SELECT', db])
        for (const key of call('KEYS *') as string[])
          expect(call(['RESTORE', key, 0, call(['DUMP', key]) as string, 'REPLACE']), file).toBe('OK')
      }
    }
    expect(outcomes).toEqual(new Set(['read', 'refused']))
  },
)

test('damage to any file of an append-only folder gives a clear error or keys, and leaks nothing', async () => {
  const { call, engine, exportTo, folder, importPath } = createStoreWithFiles()
  const { keyspace } = engine
  EVERY_KIND.forEach((command) => call(command))
  const files = Object.entries({
    'log.manifest': 'file base.rdb seq 1 type b\nfile 1.aof seq 1 type i\nfile 2.aof seq 2 type i\n',
    'base.rdb': (await exportTo('base.rdb')).contents.toString('latin1'),
    '1.aof': resp('SELECT 0', 'MULTI', 'RPUSH list b c', 'LSET list 1 d', 'EXEC'),
    '2.aof': resp('SELECT 3', 'SET a 1 PXAT 4000000000000', 'SADD more 1 2'),
  })
  const dice = new Dice(seededRandom(SEED))
  const outcomes = new Set<string>()
  for (let round = 0; round < ROUNDS; round++) {
    keyspace.flush()
    const damaged = dice.pick(...files)
    for (const file of files)
      writeFileSync(join(folder, file[0]), file === damaged ? mutate(dice, file[1]) : file[1], 'latin1')
    const error = await importPath(folder).then(
      () => undefined,
      (failure) => failure,
    )
    outcomes.add(error ? 'refused' : 'read')
    if (error) expect(error).toBeInstanceOf(SnapshotError)
    expect(keyspace.space.heap.allocatedBytes).toBeLessThan(error ? 1 : MEMORY_CAP)
  }
  expect(outcomes).toEqual(new Set(['read', 'refused']))
})
