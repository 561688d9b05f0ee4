import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { saveSnapshot } from '../persistence/save'
import { createTestStore } from '../testing/test-store'
import { StagedImport } from './staged-import'

const defaults = { mode: 'merge', collisions: 'overwrite', pattern: null, database: null, revive: false }
const library = (result) => [
  'FUNCTION',
  'LOAD',
  `#!lua name=lib\nredis.register_function('f', function() return ${result} end)`,
]

async function fileAfter(commands) {
  const { engine, call } = createTestStore()
  for (const command of commands) call(command)
  const path = join(temporaryFolder(), 'in.rdb')
  await saveSnapshot(engine.keyspace, path, { permissions: 0o600 })
  return path
}

/** A store whose clock is a minute past the file's. */
async function stage(fileCommands, storeCommands = []) {
  const store = createTestStore()
  store.clock.advance(60_000)
  for (const command of storeCommands) store.call(command)
  const staged = await StagedImport.read(store.engine, await fileAfter(fileCommands))
  onTestFinished(() => staged.dispose())
  return { ...store, staged }
}

test('the preview counts keys by type, collisions and what has expired, and changes nothing', async () => {
  const { staged, call, engine } = await stage(
    [
      'MSET a 1 b 2',
      'SET old 1 EX 1',
      'RPUSH l x',
      'HSET h f 1',
      'HSETEX h EX 1 FIELDS 1 g 1',
      'HSETEX gone EX 1 FIELDS 1 f 1',
    ],
    ['SADD a mine'],
  )
  const { changes } = engine.status()
  expect(await staged.preview(defaults)).toEqual({
    keys: 4,
    byType: new Map(Object.entries({ string: 2, list: 1, hash: 1 })),
    collisions: 1,
    collisionNames: ['"a"'],
    expired: 2,
    expiredFields: 1,
    dropped: 0,
    libraries: 0,
    overLimit: null,
  })
  expect([call('KEYS *'), engine.status().changes]).toEqual([['a'], changes])
})

test('any choices do what the preview said, and what a model says', async () => {
  const slot = fc.record({ db: fc.nat(2), key: fc.constantFrom('a:1', 'a:2', 'b:1', 'b:2') })
  const nameOf = ({ db, key }) => `${db}/${key}`
  const keys = fc.uniqueArray(
    fc.tuple(slot, fc.boolean()).map(([at, old]) => ({ ...at, old })),
    { selector: nameOf },
  )
  const choices = fc.record({
    mode: fc.constantFrom('merge', 'replace'),
    collisions: fc.constantFrom('overwrite', 'keep'),
    pattern: fc.constantFrom(null, Buffer.from('a:*')),
    database: fc.option(fc.record({ from: fc.nat(2), into: fc.nat(2) }), { freq: 2 }),
    revive: fc.boolean(),
  })
  await fc.assert(
    fc.asyncProperty(keys, keys, choices, async (filed, held, chosen) => {
      const { mode, collisions, pattern, database, revive } = chosen
      const { staged, call } = await stage(
        filed.flatMap(({ db, key, old }) => [`SELECT ${db}`, `SET ${key} file ${old ? 'EX 1' : ''}`]),
        held.flatMap(({ db, key }) => [`SELECT ${db}`, `SET ${key} store`]),
      )
      const staying = held.filter(({ db }) => mode === 'merge' || (database && db !== database.into))
      const model = Object.fromEntries(staying.map((at) => [nameOf(at), 'store']))
      for (const { db, key, old } of filed) {
        if ((old && !revive) || (pattern && key[0] !== 'a') || (database && db !== database.from)) continue
        const name = nameOf({ db: database?.into ?? db, key })
        if (!model[name] || collisions === 'overwrite') model[name] = 'file'
      }

      const preview = await staged.preview(chosen)
      const done = await staged.commit(chosen)
      expect({ ...done, collisionNames: [] }).toEqual({ ...preview, collisionNames: [], notices: [] })
      expect(done.keys).toBe(Object.values(model).filter((from) => from === 'file').length)
      expect(done.dropped).toBe(held.length - staying.length)
      const found = {}
      for (const db of [0, 1, 2]) {
        call(['SELECT', db])
        for (const key of call('KEYS *')) found[nameOf({ db, key })] = call(['GET', key])
      }
      expect(found).toEqual(model)
    }),
    { numRuns: 60 },
  )
})

test.each([
  [false, -2, [-2, 940]],
  [true, -1, [-1, 940]],
])('with revive %s, only times that have passed are touched', async (revive, keyTtl, fieldTtls) => {
  const { staged, call, clock } = await stage([
    'SET old 1 EX 1',
    'SET young 1 EX 1000',
    'HSETEX h EX 1 FIELDS 1 old 1',
    'HSETEX h EX 1000 FIELDS 1 young 1',
  ])
  await staged.commit({ ...defaults, revive })
  expect([call('TTL old'), call('TTL young'), call('HTTL h FIELDS 2 old young')]).toEqual([
    keyTtl,
    940,
    fieldTtls,
  ])
  clock.advance(1_000_000)
  expect(call('HEXISTS h young')).toBe(0)
})

test('a key that an app makes after the preview is kept too', async () => {
  const { staged, call } = await stage(['MSET a file b file'])
  const choices = { ...defaults, collisions: 'keep' }
  expect(await staged.preview(choices)).toMatchObject({ keys: 2, collisions: 0 })
  call('SET a app')
  expect(await staged.commit(choices)).toMatchObject({ keys: 1, collisions: 1 })
  expect(call('MGET a b')).toEqual(['app', 'file'])
})

test.each([
  [{}, 2],
  [{ collisions: 'keep' }, 1],
  [{ pattern: Buffer.from('*') }, 1],
])('a library follows the choices %j', async (choices, result) => {
  const { staged, call } = await stage([library(2)], [library(1)])
  expect(await staged.commit({ ...defaults, ...choices })).toMatchObject({ libraries: result - 1 })
  expect(call('FCALL f 0')).toBe(result)
})

const bulk = (prefix) => Array.from({ length: 600 }, (_, i) => ['SET', `${prefix}${i}`, 'x'.repeat(1000)])

test.each(['noeviction', 'allkeys-lru'])(
  'under %s, a file that does not fit is refused, and costs the store no key and no write',
  async (policy) => {
    const limit = `CONFIG SET maxmemory 1mb maxmemory-policy ${policy}`
    const { staged, call } = await stage(bulk('file'), [...bulk('own'), limit])
    expect(call('SET meanwhile 1')).toBe('OK')
    expect((await staged.preview(defaults)).overLimit).toMatchObject({ maxmemory: 2 ** 20 })
    for (const fitting of [{ mode: 'replace' }, { pattern: Buffer.from('file1*') }])
      expect((await staged.preview({ ...defaults, ...fitting })).overLimit).toBeNull()
    await expect(staged.commit(defaults)).rejects.toThrow('maxmemory is 1,048,576. Nothing was changed.')
    expect(call('DBSIZE')).toBe(601)
  },
)

test('the memory that an import is said to need is what it then takes', async () => {
  const large = Array.from({ length: 2000 }, (_, i) => i)
  const { staged, call, engine } = await stage(
    [
      ...bulk('file'),
      ['HSET', 'h', ...large],
      ['RPUSH', 'l', ...large],
      ['ZADD', 'z', ...large],
      'XADD x * f v',
    ],
    [...bulk('own'), 'CONFIG SET maxmemory 1'],
  )
  const { neededBytes } = (await staged.preview(defaults)).overLimit
  call('CONFIG SET maxmemory 0')
  await staged.commit(defaults)
  expect(neededBytes / engine.status().memoryBytes).toBeCloseTo(1, 2)
})

test('a replace that is let go of before it ends removes nothing', async () => {
  const { staged, call } = await stage(['SET a 1'], ['SET own 1'])
  const committing = staged.commit({ ...defaults, mode: 'replace' })
  staged.dispose()
  await expect(committing).rejects.toThrow('no longer open')
  expect(call('KEYS *')).toEqual(['own'])
})

test('a file that cannot be read leaves maxmemory in force', async () => {
  const { engine, call } = createTestStore()
  const path = join(temporaryFolder(), 'cut.rdb')
  writeFileSync(path, 'REDIS0009')
  await expect(StagedImport.read(engine, path)).rejects.toThrow('truncated')
  for (const command of [...bulk('own'), 'CONFIG SET maxmemory 100kb']) call(command)
  expect(call('SET more 1').error).toMatch(/^OOM/)
})
