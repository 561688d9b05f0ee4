import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { createTestStore, START_TIME } from '../testing/test-store'
import { Opcode, RdbType } from './format'
import {
  double,
  EVERY_RECORD,
  FAR_FUTURE,
  fileOf,
  int64,
  intset,
  listpack,
  loadBytes,
  rawId,
  streamOf,
  ziplist,
} from './testing/files'
import { loadSnapshot } from './testing/load'

async function loaded(file, options = {}) {
  const store = createTestStore()
  return { ...store, report: await loadBytes(store.engine, file, options) }
}

function loadFile(engine, contents) {
  const path = join(temporaryFolder(), 'test.rdb')
  writeFileSync(path, contents)
  return loadSnapshot(engine.keyspace, path, { mode: 'replace' })
}

/** Also checks that the store is as it was. */
async function refusalOf(file) {
  const { engine, call } = createTestStore()
  call('SET kept 1')
  const { memoryBytes, changes } = engine.status()
  const { message } = await loadFile(engine, file).catch((error) => error)
  expect(engine.status()).toMatchObject({ memoryBytes, changes })
  return message
}

const numbered = (count, prefix = '') => Array.from({ length: count }, (_, i) => `${prefix}${i}`)
const length = (count) => [0x80, int64(count).subarray(0, 4).reverse()]

test.each([1, 4096])('every kind of record is read, from chunks of %i bytes', async (chunkBytes) => {
  const { call, report } = await loaded(fileOf(EVERY_RECORD), { chunkBytes })
  expect(call('OBJECT IDLETIME text')).toBe(50)
  expect([call('GET text'), call('PEXPIRETIME text'), call('GET number'), call('TTL number')]).toEqual([
    'ab'.repeat(60),
    FAR_FUTURE,
    '-40000',
    -1,
  ])
  for (const key of ['list', 'ziplist', 'ziplists', 'nodes'])
    expect(call(['LRANGE', key, 0, -1])).toEqual(['a', '1'])
  expect(['set', 'intset', 'packed set'].map((key) => call(['SMEMBERS', key]))).toEqual([
    ['a', '1'],
    ['1', '70000'],
    ['2', '1'],
  ])
  for (const key of ['text scores', 'zset', 'zset ziplist', 'zset listpack'])
    expect(call(['ZRANGE', key, 0, -1, 'WITHSCORES'])).toEqual(['a', '1.5', 'b', 'inf'])
  call('SELECT 3')
  for (const key of ['hash', 'zipmap', 'hash ziplist', 'hash listpack'])
    expect(call(['HGETALL', key])).toEqual(['f', 'v'])
  for (const key of ['expiring', 'expiring listpack'])
    expect(call(['HPEXPIRETIME', key, 'FIELDS', 2, 'f', 'g'])).toEqual([-1, FAR_FUTURE + 2])
  for (const key of ['old stream', 'stream'])
    expect(call(['XREVRANGE', key, '+', '-'])).toEqual([
      ['7-0', ['g', 'c']],
      ['5-0', ['f', 'a']],
    ])
  expect(call('XPENDING stream group - + 9')).toEqual([
    ['5-0', 'consumer', START_TIME - 1000, 1],
    ['7-0', '', -1, 2],
  ])
  expect(report).toEqual({
    keys: 23,
    overwritten: 0,
    expired: 0,
    skipped: 2,
    notices: [
      "Keyglass cannot hold modules' own data, so these were left out: ReJSON-RL.",
      'Function libraries that do not load were left out: "tools" (No functions registered).',
    ],
  })
})

test("Valkey's types 22 and 243 are not taken for Redis's", async () => {
  const records = [
    Opcode.keyMetadata,
    'job',
    1,
    0,
    9,
    22,
    'h',
    2,
    'f',
    'v',
    int64(-1),
    'g',
    'w',
    int64(FAR_FUTURE),
  ]
  const { call, report } = await loaded(fileOf(records, 'VALKEY080'))
  expect([call('HPEXPIRETIME h FIELDS 2 f g'), report.notices]).toEqual([[-1, FAR_FUTURE], []])
})

test.each([
  ['intset', [RdbType.set, 'k', length(512), numbered(512)]],
  ['hashtable', [RdbType.set, 'k', length(513), numbered(513)]],
  ['listpack', [RdbType.set, 'k', length(128), numbered(128, 'm')]],
  ['hashtable', [RdbType.set, 'k', length(129), numbered(129, 'm')]],
  ['hashtable', [RdbType.set, 'k', 1, 'x'.repeat(65)]],
  ['listpack', [RdbType.setListpack, 'k', listpack('x'.repeat(65))]],
  ['hashtable', [RdbType.intset, 'k', intset(...numbered(513).map(Number))]],
  ['hashtable', [RdbType.hash, 'k', 1, 'f', 'x'.repeat(65)]],
  ['listpack', [RdbType.hashListpack, 'k', listpack('f', 'x'.repeat(65))]],
  ['hashtable', [RdbType.hashListpack, 'k', listpack(...numbered(1026))]],
  ['listpackex', [RdbType.expiringHash, 'k', int64(FAR_FUTURE), 1, 1, 'f', 'v']],
  ['skiplist', [RdbType.zset, 'k', 1, 'x'.repeat(65), double(1)]],
  ['skiplist', [RdbType.zsetListpack, 'k', listpack(...numbered(258))]],
  ['quicklist', [RdbType.listZiplist, 'k', ziplist('a')]],
  ['quicklist', [RdbType.listOfNodes, 'k', 1, 1, 'a']],
  ['listpack', [RdbType.listOfNodes, 'k', 1, 2, listpack('a')]],
  ['quicklist', [RdbType.listOfNodes, 'k', 2, 2, listpack('a'), 2, listpack('b')]],
])('a value gets the encoding that Redis gives it on load: %s (%#)', async (encoding, record) => {
  expect((await loaded(fileOf(record))).call('OBJECT ENCODING k')).toBe(encoding)
})

test('a score of -0 stays in a listpack that came with it, through DUMP too', async () => {
  const { call } = await loaded(
    fileOf([RdbType.zsetZiplist, 'packed', ziplist('m', '-0'), RdbType.zset, 'plain', 1, 'm', double(-0)]),
  )
  call(['RESTORE', 'copy', 0, call('DUMP packed')])
  expect(['packed', 'copy', 'plain'].map((key) => call(['ZSCORE', key, 'm']))).toEqual(['-0', '-0', '0'])
})

test('keys and fields that have expired are left out, and the keys are counted', async () => {
  const { call, report } = await loaded(
    fileOf([
      [Opcode.expiryMilliseconds, int64(START_TIME - 1), RdbType.list, 'past', 1, 'a'],
      [Opcode.expirySeconds, int64(START_TIME / 1000 + 1).subarray(0, 4), RdbType.string, 'soon', 'a'],
      [RdbType.expiringHash, 'all fields', int64(5), 1, 1, 'f', 'v'],
      [RdbType.expiringHash, 'one field', int64(5), 2, 1, 'f', 'v', 0, 'g', 'w'],
    ]),
  )
  expect(report).toMatchObject({ keys: 2, expired: 2, notices: [] })
  expect([call('PTTL soon'), call('HKEYS "one field"')]).toEqual([1000, ['g']])
})

test('a repeated key, a wrong stream length, an empty collection and trailing bytes become notices', async () => {
  const file = fileOf([
    [
      Opcode.expiryMilliseconds,
      int64(FAR_FUTURE),
      RdbType.list,
      'twice',
      1,
      'a',
      RdbType.string,
      'twice',
      'b',
    ],
    [RdbType.streamV1, 'stream', streamOf({ length: 4 })],
    numbered(7, 'e').map((key) => [RdbType.set, key, 0]),
  ])
  const { call, report } = await loaded(Buffer.concat([file, Buffer.alloc(9000)]))
  expect([call('GET twice'), call('TTL twice'), call('XLEN stream')]).toEqual(['b', -1, 2])
  expect(report.notices).toEqual([
    'Keys that occur more than once have their last value: "twice".',
    'Streams that declare a wrong length were recounted: "stream".',
    'Collections with nothing in them were left out: "e0", "e1", "e2", "e3", "e4" and 2 more.',
    `What follows the end of the snapshot was ignored: 9,000 bytes from byte ${file.length} on.`,
  ])
})

test('a 16,378-byte stream value is read with the wider back-length of older servers', async () => {
  const value = 'v'.repeat(16_378)
  const wide = Buffer.from(
    listpack(1, 0, 1, 'f', 0, 2, 0, 0, value, 4).replace('v\x7f\xff', 'v\x00\xff\xff'),
    'latin1',
  )
  wide.writeUInt32LE(wide.length)
  const { call } = await loaded(
    fileOf([RdbType.streamV1, 's', streamOf({ length: 1, node: wide.toString('latin1') })]),
  )
  expect(call('XREVRANGE s + -')).toEqual([['5-0', ['f', value]]])
})

test.each([
  ['merge', ['both', 'new', 'old'], 1],
  ['replace', ['both', 'new'], 0],
])('to %s leaves the keys %j', async (mode, keys, overwritten) => {
  const { engine, call } = createTestStore()
  call('MSET old 1 both 1')
  const report = await loadBytes(engine, fileOf([RdbType.string, 'both', '2', RdbType.string, 'new', '2']), {
    mode,
  })
  expect([call('KEYS *').sort(), call('GET both'), report.overwritten]).toEqual([keys, '2', overwritten])
})

test('inside one huge key the store goes on serving, and cancelling leaves no byte behind', async () => {
  const { engine, call } = createTestStore()
  const file = fileOf([RdbType.setListpack, 'huge', listpack(...numbered(60_000, 'member'))])
  const controller = new AbortController()
  const onProgress = () => {
    const isHalfBuilt = engine.keyspace.space.rootCount > 0
    if (isHalfBuilt) controller.abort(new Error(`cancelled with ${call('DBSIZE')} keys`))
  }
  await expect(loadBytes(engine, file, { signal: controller.signal, onProgress })).rejects.toThrow(
    'cancelled with 0 keys',
  )
  expect(engine.status().memoryBytes).toBe(0)
})

describe('a gzipped file', () => {
  const packed = gzipSync(fileOf(EVERY_RECORD))

  test('loads as any other', async () => {
    expect(await loadFile(createTestStore().engine, packed)).toMatchObject({ keys: 23 })
  })

  test('is refused if it is cut or damaged', async () => {
    expect(await refusalOf(packed.subarray(0, -20))).toMatch(
      /^test.rdb is truncated: its gzip data ends early/,
    )
    const flipped = packed.map((byte, at) => (at === packed.length - 6 ? ~byte : byte))
    expect(await refusalOf(flipped)).toMatch(/^test.rdb is damaged: its gzip data does not unpack/)
  })
})

const sound = fileOf([RdbType.string, 'key', 'a long enough value'])
const pending = (owned) => [1, 'g', 0, 0, [1, rawId(5), int64(1), 1], 1, 'c', int64(1), owned]

test.each([
  ['', 'is not an RDB snapshot: it is empty.'],
  [
    '*2\r\n$6\r\nSELECT\r\n',
    'is not an RDB snapshot: it looks like a log of Redis commands (an append-only file).',
  ],
  ['{ "a": 1 }', 'is not an RDB snapshot: it looks like JSON.'],
  ['PK\x03\x04', 'is not an RDB snapshot: it looks like an archive'],
  [
    'name,price\ntea,3',
    'is not an RDB snapshot: it looks like text, starting "name,price", where a snapshot starts with REDIS',
  ],
  ['\x00\x01\x02', 'is not an RDB snapshot: it starts with the bytes 00 01 02, where'],
  ['REDIS00', 'is truncated: it ends inside its header (at byte 0).'],
  [
    'REDIS0015',
    'is newer than Keyglass can read: it is in RDB format 15, and the newest known is 14 (Redis 8.8).',
  ],
  ['VALKEY081', 'is newer than Keyglass can read: it is in Valkey format 81'],
  [
    sound.subarray(0, 20),
    'is truncated: a length of 19 reaches past the end, which is 5 bytes on (at byte 15, in the key "key").',
  ],
  [sound.subarray(0, -3), 'is truncated: it ends before its end marker (at byte 35).'],
  [sound.with(20, 0), 'is damaged: its checksum does not match its contents (at byte 43).'],
  [fileOf([99]), 'is damaged: no record of format 14 starts with the byte 99 (at byte 10).'],
  [
    fileOf([Opcode.database, 16]),
    'holds something that Keyglass cannot load: it uses database 16, and the store has 0 to 15',
  ],
  [fileOf([RdbType.set, 'k', 2, 'a', 'a']), 'is damaged: a member or field occurs twice'],
  [fileOf([RdbType.hashListpack, 'k', listpack('f')]), 'is damaged: a listpack lacks an element'],
  [fileOf([RdbType.zsetZiplist, 'k', ziplist('a', 'nan')]), 'is damaged: a score is not a number'],
  [fileOf([RdbType.intset, 'k', intset(2, 1)]), 'is damaged: an intset is out of order'],
  [
    fileOf([RdbType.string, 'k', 0xc3, 1, length(2 ** 30), 0]),
    'is damaged: a compressed string claims more bytes than it can hold',
  ],
  [
    fileOf([RdbType.streamV1, 'k', streamOf({ groups: pending([0]) })]),
    'is damaged: a pending entry belongs to no consumer',
  ],
  [
    fileOf([RdbType.streamV1, 'k', streamOf({ groups: pending([1, rawId(6)]) })]),
    'is damaged: a consumer holds an entry that is not pending',
  ],
])('bad file %# changes nothing, and its message names the cause', async (file, message) => {
  expect(await refusalOf(Buffer.from(file, 'latin1'))).toContain(`test.rdb ${message}`)
})
