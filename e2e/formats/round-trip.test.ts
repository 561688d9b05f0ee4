import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, onTestFinished, test } from 'vitest'
import { openSnapshot, writeDataFile } from '../../engine'
import { createStoreWithFiles, EVERY_KIND } from '../../engine/formats/testing/text-files'
import { dumpValue } from '../../engine/persistence/dump'
import { WireClient } from '../../engine/testing/wire-client'
import { generateScript, type Family } from '../differential/family'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'
import { contentsOf } from '../support/server-contents'

type Store = ReturnType<typeof createStoreWithFiles>

const STEPS = Number(process.env.KEYGLASS_STEPS ?? 500)
const samples = process.env.KEYGLASS_SNAPSHOTS
const FAMILIES = ['strings', 'hashes', 'lists', 'sets', 'sorted-sets', 'streams', 'hyperloglog']
const LIBRARY = "#!lua name=tools\nredis.register_function('one', function() return 1 end)"

/** No command sets these. */
const LOST_IN_COMMANDS = ['seen-time', 'active-time', 'iids-added', 'iids-duplicates']

function without(names: string[], data: unknown): unknown {
  if (!Array.isArray(data)) {
    if (!(data instanceof Object)) return data
    return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, without(names, value)]))
  }
  return data.map((item, at) => {
    if (data[at - 1] === 'pending' && names.includes('delivery-time'))
      return item.map((entry) => entry.with(-2, null))
    return names.includes(data[at - 1]) ? null : without(names, item)
  })
}

/** Key by key, so that a failure shows the key. */
function expectSame(actual: object, expected: object, lost: string[]) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort())
  for (const [key, contents] of Object.entries(expected))
    expect(without(lost, actual[key]), key).toEqual(without(lost, contents))
}

const contentsIn = async (store: Store) => contentsOf(await store.listen())

/** Holds the states that each family's keys pass through, in a database to a family. */
async function variedStore() {
  const store = createStoreWithFiles()
  for (const [position, name] of FAMILIES.entries()) {
    const { family } = (await import(`../differential/families/${name}.ts`)) as { family: Family }
    for (const [index, command] of generateScript(family, SEED, STEPS).entries()) {
      store.call(command[0] === 'FLUSHALL' ? ['FLUSHDB'] : command)
      if (index % 25 !== 0) continue
      store.clock.time += index % 2
      for (const key of ['a', 'b', 'c']) store.call(['COPY', key, `${key}${index}`, 'DB', 5 + position])
    }
    store.call('FLUSHDB')
  }
  for (const command of [...EVERY_KIND, ['FUNCTION', 'LOAD', LIBRARY]])
    expect(store.call(command)).not.toHaveProperty('error')
  return store
}

test.each([
  ['a.jsonl', []],
  ['a.resp', LOST_IN_COMMANDS],
])('what random commands leave behind comes back from %s', async (name, lost) => {
  const [store, copy] = [await variedStore(), createStoreWithFiles()]
  copy.clock.time = store.clock.time
  expect(await copy.importPath((await store.exportTo(name)).path)).toMatchObject({ notices: [] })
  expectSame(await contentsIn(copy), await contentsIn(store), lost)
  expect(copy.call('FCALL one 0')).toBe(1)
})

test.each(['a.jsonl', 'a.resp'])('any bytes survive in %s', async (name) => {
  const store = createStoreWithFiles()
  const text = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('latin1')),
    fc.string({ unit: 'binary' }).map((unicode) => Buffer.from(unicode).toString('latin1')),
    fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }).map(String),
    fc.constantFrom('__proto__', 'base64', 'blob', '0', '\xef\xbb\xbfmark', '\xe2\x80\xa8', '\r\n'),
  )
  const score = fc.double({ noNaN: true }).map((value) => String(value).replace('Infinity', 'inf'))
  await fc.assert(
    fc.asyncProperty(text, fc.array(text, { minLength: 1 }), score, async (key, texts, score) => {
      store.call('FLUSHALL')
      for (const each of texts) {
        store.call(['SET', key, each])
        store.call(['RPUSH', `l${key}`, each])
        store.call(['SADD', `s${key}`, each])
        store.call(['HSET', `h${key}`, each, key])
        store.call(['ZADD', `z${key}`, score, each])
        store.call(['XADD', `x${key}`, '*', key, each, each, key, key, key])
      }
      const before = await contentsIn(store)
      const { path } = await store.exportTo(name)
      store.call('FLUSHALL')
      await store.importPath(path)
      expect(await contentsIn(store)).toEqual(before)
    }),
    { numRuns: 25 },
  )
})

test.each(['a.jsonl', 'a.resp'])('%s holds the store as it was at the start', async (name) => {
  const [store, copy] = [createStoreWithFiles(), createStoreWithFiles()]
  const elements = Array.from({ length: 30_000 }, (_, i) => `element ${i}`)
  store.call(['RPUSH', 'large', ...elements])
  store.call(['MSET', ...elements])
  const before = store.digest()
  let writes = 0
  const onProgress = () =>
    [`DEL "element ${2 * writes++}"`, `SET new${writes} v`, 'RPOP large'].map(store.call)
  await copy.importPath((await store.exportTo(name, { onProgress })).path)
  expect(store.digest()).not.toEqual(before)
  expect(copy.digest()).toEqual(before)
})

test.skipIf(!samples).each(['a.jsonl', 'a.resp'])(
  'module values and arrays pass through %s unharmed',
  async (name) => {
    const path = join(createStoreWithFiles().folder, name)
    const dumpsOf = ({ engine }: Awaited<ReturnType<typeof openSnapshot>>) => {
      const dumps: Record<string, string> = {}
      engine.keyspace.databases[0]!.scan(0, Infinity, (key, value) => {
        if (value.type === 'opaque') dumps[key.toString()] = dumpValue(value).toString()
      })
      return dumps
    }
    const files = readdirSync(samples!, { recursive: true, encoding: 'utf8' })
    for (const file of files.filter((file) => /array-and-vectors|with_module\.rdb/.test(file))) {
      const opened = await openSnapshot(join(samples!, file))
      await writeDataFile(opened.engine.keyspace, path, { permissions: 0o600, accepted: ['modules'] })
      expect(dumpsOf(opened)).not.toEqual({})
      expect(dumpsOf(await openSnapshot(path))).toEqual(dumpsOf(opened))
    }
  },
)

describe.skipIf(!reference)('with real servers', () => {
  async function start(program: 'redis-server' | 'valkey-server', settings: string[] = []) {
    const server = await startReference(program, settings)
    onTestFinished(() => server.stop())
    return server
  }

  test('redis-cli --pipe gives Redis 8.8 the same contents, with no error', async () => {
    const [store, { port }] = await Promise.all([variedStore(), start('redis-server')])
    const { contents } = await store.exportTo('a.resp')
    const { stdout } = spawnSync('redis-cli', ['-p', String(port), '--pipe'], { input: contents })
    expect(stdout.toString()).toContain('errors: 0,')
    // Redis takes a delivery in its future for one just now.
    const lost = [...LOST_IN_COMMANDS, 'delivery-time']
    expectSame(await contentsOf(port), await contentsIn(store), lost)
  })

  test.each(['redis-server', 'valkey-server'] as const)(
    'the append-only folder of %s is read whole',
    async (program) => {
      const { port, directory } = await start(program, ['--appendonly', 'yes', '--appendfsync', 'always'])
      const client = await WireClient.connect(port)
      onTestFinished(() => client.close())
      for (const command of [...EVERY_KIND, 'SADD popped a b c', 'SPOP popped', 'SET s v EX 999999999'])
        await client.call(command)
      const [store, saved] = [createStoreWithFiles(), createStoreWithFiles()]
      await client.call('SAVE')
      await store.importPath(join(directory, 'appendonlydir'))
      await saved.importPath(join(directory, 'dump.rdb'))
      expectSame(await contentsIn(store), await contentsIn(saved), LOST_IN_COMMANDS)
    },
  )
})
