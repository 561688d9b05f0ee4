import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { createTestStore } from '../testing/test-store'
import { saveSnapshot } from './save'
import { loadBytes } from './testing/files'

const group = ['XADD s 1-1 f v', 'XGROUP CREATE s g 0']
const delivered = [...group, 'XREADGROUP GROUP g c STREAMS s >']

test.each([
  [[], 'REDIS0009', 'Redis 5.0 and later, and Valkey'],
  [
    ['SET a 1', 'RPUSH b 1', 'SADD c x', 'HSET d f v', 'ZADD e 1 m', ...delivered],
    'REDIS0009',
    'Redis 5.0 and later, and Valkey',
  ],
  [['XGROUP CREATE s g 0 MKSTREAM'], 'REDIS0010', 'Redis 7.0 and later, and Valkey'],
  [['XADD s 1-1 f v', 'XDEL s 1-1'], 'REDIS0010', 'Redis 7.0 and later, and Valkey'],
  [[...group, 'XGROUP CREATECONSUMER s g idle'], 'REDIS0011', 'Redis 7.2 and later, and Valkey'],
  [['HSETEX h EX 100 FIELDS 1 f v'], 'REDIS0012', 'Redis 7.4 and later'],
  [[...delivered, 'XNACK s g FAIL IDS 1 1-1'], 'REDIS0014', 'Redis 8.8 and later'],
  [['XADD s IDMP producer token * f v'], 'REDIS0014', 'Redis 8.8 and later'],
  [[['XADD', 's', '*', 'f', 'v'.repeat(16_377)]], 'REDIS0009', 'Redis 5.0 and later, and Valkey'],
  [[['XADD', 's', '*', 'f', 'v'.repeat(16_378)]], 'REDIS0014', 'Redis 8.8 and later'],
])('store %# is saved in the oldest format that holds it whole', async (commands, header, readableBy) => {
  const { engine, call } = createTestStore()
  for (const command of commands) expect(call(command)).not.toHaveProperty('error')
  const path = join(temporaryFolder(), 'out.rdb')
  const report = await saveSnapshot(engine.keyspace, path, { permissions: 0o600 })
  const file = readFileSync(path)
  expect(report).toEqual({ keys: call('DBSIZE'), bytes: file.length, readableBy })
  expect(file.toString('latin1', 0, 9)).toBe(header)
})

test('a cancelled save leaves the earlier file, and nothing else', async () => {
  const { engine, call } = createTestStore()
  call('SET a 1')
  const folder = temporaryFolder()
  const path = join(folder, 'out.rdb')
  writeFileSync(path, 'earlier')
  const signal = AbortSignal.abort(new Error('cancelled'))
  await expect(saveSnapshot(engine.keyspace, path, { permissions: 0o600, signal })).rejects.toThrow(
    'cancelled',
  )
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.rdb'], 'earlier'])
})

test('a background save ends although commands never stop, and holds the store of its start', async () => {
  const [{ engine, call }, copy] = [createTestStore(), createTestStore()]
  const keys = Array.from({ length: 5000 }, (_, i) => `key${i}`)
  call(['MSET', ...keys.flatMap((key) => [key, 'before'])])
  const path = join(temporaryFolder(), 'out.rdb')
  const saving = saveSnapshot(engine.keyspace, path, { permissions: 0o600, isBackground: true })
  for (let turn = 0; !(await Promise.race([saving, setImmediate()])); turn++)
    call(`SET key${turn % 500} after`)
  await loadBytes(copy.engine, readFileSync(path))
  expect(new Set(copy.call(['MGET', ...keys]))).toEqual(new Set(['before']))
})
