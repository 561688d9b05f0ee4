import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { createTestStore } from '../testing/test-store'
import { exportSnapshot } from './export'
import { RdbType } from './format'
import { jsonOfPayload } from './redis-json'
import { double, fileOf, int64, loadBytes, payloadOf } from './testing/files'
import { loadSnapshot } from './testing/load'

const moduleId = (hex) => [0x81, Buffer.from(hex, 'hex')]
const jsonId = (version) => moduleId(`45e25238df912c0${version}`)
const JSON_VALUE = [jsonId(3), 5, `{"text":"${'ab'.repeat(3000)}"}`, 0]
const VECTORS = [moduleId('bde72da2bb1eb400'), 2, 3, 5, 'x', 3, Buffer.alloc(4), 0]
const ARRAY = [2, 0, [0, 3, 'a'], [9, 1, int64(7)]]
const RECORDS = [
  [RdbType.moduleValue, 'json', JSON_VALUE],
  [RdbType.moduleValue, 'vectors', VECTORS],
  [RdbType.array, 'array', ARRAY],
]
const PAYLOADS = {
  json: payloadOf([RdbType.moduleValue, JSON_VALUE], 9),
  vectors: payloadOf([RdbType.moduleValue, VECTORS], 14),
  array: payloadOf([RdbType.array, ARRAY], 14),
}

async function storeOf(records, chunkBytes = 4096) {
  const store = createTestStore()
  await loadBytes(store.engine, fileOf(records), { chunkBytes })
  return store
}

const dumps = (call) => Object.fromEntries(call('KEYS *').map((key) => [key, call(['DUMP', key])]))

async function exported({ engine }, options) {
  const path = join(temporaryFolder(), 'out.rdb')
  await exportSnapshot(engine.keyspace, path, { permissions: 0o600, ...options })
  const copy = createTestStore()
  await loadSnapshot(copy.engine.keyspace, path, { mode: 'merge' })
  return dumps(copy.call)
}

test.each([1, 700, 4096])('values keep their bytes, from chunks of %i', async (chunkBytes) => {
  const elements = Array.from({ length: 60 }, (_, i) => [i, 0, `element ${i} of a long array`])
  const long = [60, 0, elements]
  const { call } = await storeOf([RECORDS, [RdbType.array, 'long', long]], chunkBytes)
  expect(dumps(call)).toEqual({ ...PAYLOADS, long: payloadOf([RdbType.array, long], 14) })
})

test('TYPE and SCAN know them by the names that Redis gives', async () => {
  const { call } = await storeOf(RECORDS)
  expect(['json', 'vectors', 'array'].map((key) => call(['TYPE', key]))).toEqual([
    'ReJSON-RL',
    'vectorset',
    'array',
  ])
  expect(call('SCAN 0 TYPE rejson-rl COUNT 100')).toEqual(['0', ['json']])
  expect(call('GET json')).toEqual({ error: expect.stringMatching(/^WRONGTYPE/) })
})

test.each(Object.keys(PAYLOADS))(
  '%s survives the generic commands, and leaves no byte behind',
  async (key) => {
    const { call, engine } = createTestStore()
    call(['RESTORE', 'first', 0, PAYLOADS[key]])
    for (const command of ['EXPIRE first 50', 'RENAME first second', 'COPY second third', 'DEL second'])
      call(command)
    expect([dumps(call), call('TTL third')]).toEqual([{ third: PAYLOADS[key] }, 50])
    call('SET third text')
    call('FLUSHALL')
    expect(engine.status().memoryBytes).toBe(0)
  },
)

describe('an export', () => {
  test('names the keys that need a module, and then writes them unharmed', async () => {
    const store = await storeOf(RECORDS)
    await expect(exported(store, {})).rejects.toThrow(/needs a module .*: "json" \(ReJSON-RL\)\.$/)
    expect(await exported(store, { accepted: ['modules'] })).toEqual(PAYLOADS)
  })

  test.each(['redis-7.4', 'valkey-9'])(
    'for %s asks before leaving out arrays and vector sets',
    async (target) => {
      const store = await storeOf(RECORDS)
      await expect(exported(store, { target, accepted: ['modules'] })).rejects.toMatchObject({
        misfits: [{ kind: 'newer-types', count: 2 }],
      })
      expect(await exported(store, { target, accepted: ['modules', 'newer-types'] })).toEqual({
        json: PAYLOADS.json,
      })
    },
  )
})

describe('RedisJSON', () => {
  const json = (version, ...items) =>
    jsonOfPayload(Buffer.from(payloadOf([RdbType.moduleValue, jsonId(version), items, 0], 9), 'latin1'))
  const cbor = (hex) => json(4, 5, Buffer.from(hex, 'hex').toString('latin1'))
  const node = (kind, ...items) => [2, kind < 64 ? kind : [0x40, kind], items]

  test('text is shown as it is', () => {
    expect(json(3, 5, '{"id":9007199254740993,"p":1.10}')).toBe('{"id":9007199254740993,"p":1.10}')
  })

  test('the tree of version 1 becomes text', () => {
    const minusTwo = [0x81, Buffer.from('fffffffffffffffe', 'hex')]
    const list = node(
      64,
      2,
      5,
      node(1),
      node(2, 5, 'a"'),
      node(4, 4, double(1.5)),
      node(8, 2, minusTwo),
      node(16, 5, 't'),
    )
    expect(json(0, node(32, 2, 1, node(128, 5, 'list', list)))).toBe('{"list":[null,"a\\"",1.5,-2,false]}')
  })

  test.each([
    ['a261321b0020000000000001613182f5f6', '{"2":9007199254740993,"1":[true,null]}'],
    ['d84d44feff0100', '[-2,1]'],
    ['d85442003e', '[1.5]'],
    ['d855440000c03f', '[1.5]'],
    ['da0001000042c03f', '[1.5]'],
  ])('the CBOR %s becomes %s', (hex, text) => {
    expect(cbor(hex)).toBe(text)
  })

  test('what makes no sense has no text', () => {
    expect([json(9, 5, '{}'), json(0, node(3)), cbor('a2'), cbor('d84d43010203')]).toEqual(
      Array(4).fill(undefined),
    )
  })
})
