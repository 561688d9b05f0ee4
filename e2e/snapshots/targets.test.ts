import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { spawnSync } from 'node:child_process'
import { describe, expect, onTestFinished, test } from 'vitest'
import { LOSSES, TARGETS } from '../../engine'
import { exportSnapshot, previewExport } from '../../engine/persistence/export'
import { loadSnapshot } from '../../engine/persistence/testing/load'
import { createTestStore } from '../../engine/testing/test-store'
import { WireClient } from '../../engine/testing/wire-client'
import { temporaryFolder } from '../cli/support'
import { reference, startRealServer } from '../support/real-server'
import { contentsOf } from '../support/server-contents'

const DAY = 86_400_000
const disputed = 'v'.repeat(16_378)
const many = Array.from({ length: 600 }, (_, i) => `m${i}`)
const delivered = (key) => [
  `XADD ${key} 1-1 f v`,
  `XADD ${key} 2-1 f w`,
  `XGROUP CREATE ${key} g 0`,
  `XREADGROUP GROUP g c STREAMS ${key} >`,
]

/** What every target holds. */
const plainData = [
  'SET text "\\xfe\\x00" EX 1000',
  'SET number 12',
  ['RPUSH', 'list', disputed, ...many],
  ['SADD', 'set', disputed, ...many],
  ['HSET', 'hash', disputed, disputed, ...many],
  'ZADD zset 1.5 a -inf b',
  ...delivered('stream'),
  ['XADD', 'disputed', '1-1', 'f', disputed, 'g', disputed],
  ['XADD', 'disputed', '2-1', disputed, 'v'.repeat(2_097_146)],
  'XADD disputed 3-1 f after',
  'SELECT 3',
  'SET elsewhere 1',
  'SELECT 0',
]

/** Each is held by some targets only, and has the key of its name. */
const features = {
  'field-expiry': [
    'HSET field-expiry lasting 1',
    'HSETEX field-expiry EX 500 FIELDS 1 a 1',
    'HSETEX field-expiry EX 900 FIELDS 1 b 2',
  ],
  'stream-counters': [...delivered('stream-counters'), 'XDEL stream-counters 1-1'],
  'consumer-activity': [...delivered('consumer-activity'), 'XGROUP CREATECONSUMER consumer-activity g idle'],
  'released-entries': [...delivered('released-entries'), 'XNACK released-entries g FAIL IDS 1 1-1'],
  producers: ['XADD producers IDMP p token * f v'],
  'minus-zero': ['CONFIG SET zset-max-listpack-entries 0', 'ZADD minus-zero -0 m'],
  libraries: [
    ['FUNCTION', 'LOAD', "#!lua name=lib\nredis.register_function('one', function() return 1 end)"],
  ],
}

const beyond88 = ['released-entries', 'producers']
const lostBy = {
  'redis-5': Object.keys(features),
  'redis-7.0': ['field-expiry', 'consumer-activity', ...beyond88],
  'redis-7.2': ['field-expiry', ...beyond88],
  'redis-7.4': beyond88,
  'redis-8.8': [],
  'valkey-9': beyond88,
}

/** Its clock is a day ahead, so that nothing that it holds expires in a real server. */
function storeWith(commands) {
  const store = createTestStore()
  store.clock.time = Date.now() + DAY
  for (const command of commands) expect(store.call(command)).not.toHaveProperty('error')
  const folder = temporaryFolder()
  const path = join(folder, 'dump.rdb')
  const exportWith = (options) =>
    exportSnapshot(store.engine.keyspace, path, { permissions: 0o600, ...options })
  return { ...store, folder, path, exportWith }
}

const everything = [...plainData, ...Object.values(features).flat()]
const kindsOf = (misfits) => misfits.map(({ kind }) => kind).sort()

test.each(Object.keys(TARGETS))(
  'an export for %s names what it would lose, and loses no more',
  async (target) => {
    const store = storeWith(everything)
    const lost = lostBy[target].toSorted()
    const { misfits } = await previewExport(store.engine.keyspace, { target })
    expect(kindsOf(misfits)).toEqual(lost)
    for (const { kind, names } of misfits) expect(names).toEqual(kind === 'libraries' ? [] : [`"${kind}"`])
    if (lost.length > 0) {
      await expect(store.exportWith({ target, accepted: lost.slice(1) })).rejects.toMatchObject({
        misfits: [{ kind: lost[0] }],
      })
      expect(existsSync(store.path)).toBe(false)
    }

    expect(kindsOf((await store.exportWith({ target, accepted: lost })).misfits)).toEqual(lost)
    const copy = storeWith([])
    await loadSnapshot(copy.engine.keyspace, store.path, { mode: 'merge' })
    const [before, after] = [await contentsOf(await store.listen()), await contentsOf(await copy.listen())]
    expect(Object.keys(after).sort()).toEqual(Object.keys(before).sort())
    for (const name in before) if (!lost.includes(name.slice(2))) expect(after[name]).toEqual(before[name])
    expect(copy.call('FUNCTION LIST')).toHaveLength(lost.includes('libraries') ? 0 : 1)
  },
)

test('a stream value whose bytes depend on the server needs a target, whatever is accepted', async () => {
  const { exportWith, path } = storeWith([
    ['XADD', 'x', '*', 'f', disputed],
    ['RPUSH', 'list', disputed],
  ])
  await expect(exportWith({ accepted: LOSSES })).rejects.toThrow(/one must be chosen: "x"\.$/)
  await exportWith({ selects: (_, key) => String(key) === 'list' })
  expect(readFileSync(path).toString('latin1', 0, 9)).toBe('REDIS0009')
})

const installed = spawnSync('redis-server', ['--version'], { encoding: 'utf8' }).stdout ?? ''

describe.each([
  ['redis-5', 'Redis 7.0', installed.includes('v=7.0.') && ['redis-server'], 'REDIS0009'],
  ['redis-7.0', 'Redis 7.0', installed.includes('v=7.0.') && ['redis-server'], 'REDIS0010'],
  ['redis-8.8', 'Redis 8.8', reference && [reference, 'redis-server'], 'REDIS0014'],
  ['valkey-9', 'Valkey 9.1', reference && [reference, 'valkey-server'], 'VALKEY080'],
])('an export for %s', (target, server, program, header) => {
  test.skipIf(!program)(`starts ${server}, and every key reads back there`, async () => {
    const store = storeWith(everything)
    await store.exportWith({ target, accepted: lostBy[target] })
    expect(readFileSync(store.path).toString('latin1', 0, 9)).toBe(header)
    const real = await startRealServer(program, ['--dir', store.folder, '--sanitize-dump-payload', 'yes'])
    onTestFinished(() => real.stop())
    const [ours, theirs] = [await contentsOf(await store.listen()), await contentsOf(real.port)]
    expect(Object.keys(theirs).sort()).toEqual(Object.keys(ours).sort())
    for (const [name, { type, value }] of Object.entries(theirs)) {
      if (lostBy[target].includes(name.slice(2))) continue
      const expected = type === 'stream' ? narrowedTo(value, ours[name].value) : ours[name].value
      expect(theirs[name], name).toEqual({ ...ours[name], value: expected })
    }

    const client = await WireClient.connect(real.port)
    for (const command of ['XREVRANGE disputed + -', 'XRANGE released-entries - +', 'HLEN field-expiry'])
      expect(await client.call(command)).toEqual(store.call(command))
    const claim = 'XAUTOCLAIM released-entries g other 864000000 0 JUSTID'
    expect(await client.call(claim)).toEqual(['0-0', ['1-1'], []])
    client.close()
  })
})

/** Our XINFO, without the named fields that an older server's reply lacks. */
function narrowedTo(theirs, ours) {
  if (!Array.isArray(theirs) || !Array.isArray(ours)) return ours
  const isRecord = theirs[0] === 'name'
  const fields = isRecord ? ours.filter((_, at) => theirs.includes(ours[at - (at % 2)])) : ours
  const isTop = theirs[0]?.[0] === 'length'
  const kept = isTop ? fields.filter(([name]) => theirs.some(([other]) => other === name)) : fields
  return kept.map((item, at) => narrowedTo(theirs[at], item))
}
