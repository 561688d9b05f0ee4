import { describe, expect, test } from 'vitest'
import { outOfMemory } from '../base/out-of-memory'
import { DEFAULT_MAXMEMORY } from '../base/process-memory'
import { createLoggingStore } from '../testing/logging-store'
import { leaveSpare } from '../testing/spare-memory'
import { createTestStore } from '../testing/test-store'

const MB = 2 ** 20
const OOM = { error: outOfMemory.message }

test('there is a limit by default, and 0 lifts it for the process too', () => {
  const { call } = createTestStore()
  expect(call('CONFIG GET maxmemory')).toEqual(['maxmemory', String(DEFAULT_MAXMEMORY)])
  leaveSpare(8, 'command')
  expect(call(['SETRANGE', 'k', 32 * MB, 'x'])).toEqual(OOM)
  call('CONFIG SET maxmemory 0')
  expect(call(['SETRANGE', 'k', 32 * MB, 'x'])).toBe(32 * MB + 1)
})

test('a transaction whose words would not fit is refused whole, and the window can still delete', async () => {
  const { call, connect } = createTestStore()
  const app = await connect()
  await app.call('CONFIG SET maxmemory 100kb')
  await app.pipeline([['MULTI'], ...[1, 2, 3].map((key) => ['SET', key, 'x'.repeat(40_000)])])
  expect([await app.call('EXEC'), call('DBSIZE')]).toEqual([{ error: expect.stringContaining(OOM.error) }, 0])
  call('SET k v')
  call('CONFIG SET maxmemory 1')
  expect(['MULTI', 'DEL k', 'EXEC'].map(call)).toEqual(['OK', 'QUEUED', [1]])
})

describe('when the process has no room', () => {
  test('a script that has written is stopped, and the log has what it wrote', async () => {
    const { call, afterCrash } = await createLoggingStore()
    call(['EVAL', 'return 1', 0])
    leaveSpare(8, 'write')
    const script = "for i = 1, 1e5 do redis.call('SETRANGE', i, 30000, 'x') end"
    expect(call(['EVAL', script, 0])).toEqual({ error: expect.stringContaining(OOM.error) })
    expect([call('SET more 1'), call('DEL 1')]).toEqual([OOM, 1])
    expect((await afterCrash()).call('DBSIZE')).toBe(call('DBSIZE'))
  })

  test('so is a transaction', () => {
    const { call } = createTestStore()
    leaveSpare(8, 'write')
    call('MULTI')
    for (let key = 0; key < 40; key++) call(['SETRANGE', key, MB, 'x'])
    call('SET small 1')
    const replies = call('EXEC')
    expect([replies[0], replies.at(-1)]).toEqual([MB + 1, OOM])
  })

  test('a copy, a large reply and a script that eats memory are refused', () => {
    const { call } = createTestStore()
    call(['SETRANGE', 'k', 16 * MB, 'x'])
    call(['EVAL', 'return 1', 0])
    leaveSpare(8, 'file')
    const many = Array(80).fill('k')
    expect(call(['MGET', ...many])).toEqual(OOM)
    expect(call(['EVAL', "return #('x'):rep(2^29)", 0])).toEqual({ error: expect.stringMatching(/memory/) })
    leaveSpare(8, 'command')
    expect([call('COPY k other'), call('DBSIZE')]).toEqual([OOM, 1])
  })

  test('a checkpoint is neither kept in memory nor read, and the data stays', async () => {
    const { call, engine } = createTestStore()
    for (let key = 0; key < 40; key++) call(['SETRANGE', key, MB, 'x'])
    await engine.checkpoints.save('first')
    leaveSpare(8, 'file')
    await expect(engine.checkpoints.save('second')).rejects.toBe(outOfMemory)
    await expect(engine.checkpoints.restore('first')).rejects.toBe(outOfMemory)
    expect([call('DBSIZE'), engine.checkpoints.list().length]).toEqual([40, 1])
  })
})

test('a restore that would pass maxmemory is refused, unless it shrinks the store', async () => {
  const { call, connect } = createTestStore()
  const app = await connect()
  call(['SETRANGE', 'a', MB, 'x'])
  await app.call('KEYGLASS CHECKPOINT SAVE one')
  call('FLUSHALL')
  call('CONFIG SET maxmemory 1mb')
  expect([await app.call('KEYGLASS CHECKPOINT RESTORE one'), call('DBSIZE')]).toEqual([
    { error: expect.stringMatching(/^OOM The store would take about 1,3.* maxmemory is 1,048,576/) },
    0,
  ])
  call(['SETRANGE', 'b', 4 * MB, 'x'])
  expect([await app.call('KEYGLASS CHECKPOINT RESTORE one'), call('KEYS *')]).toEqual(['OK', ['a']])
})

test.each([
  'SETRANGE new 3000000 x',
  'APPEND text LONG',
  'SET new LONG',
  'BITOP NOT new text',
  'SUNIONSTORE new set',
  'ZUNIONSTORE new 1 set',
  'SUNION set set',
  'SORT set ALPHA STORE new',
])('%s changes and leaks nothing, whichever page the system refuses', async (line) => {
  const { call, connect, engine } = createTestStore()
  engine.settings.set('enable-debug-command', 'yes')
  const words = line.replace('LONG', 'x'.repeat(400_000)).split(' ')
  call(['SETRANGE', 'text', 100_000, 'x'])
  call(['SADD', 'set', ...Array.from({ length: 600 }, (_, at) => `${at}`.padEnd(900, '.'))])
  const app = await connect()
  const { heap } = engine.keyspace.space
  const before = [await app.call('DEBUG DIGEST'), heap.allocatedBytes]
  for (let granted = 0; ; granted++) {
    let left = granted
    heap.beforeGrowing = () => left-- > 0 || new ArrayBuffer(2 ** 52)
    const reply = call(words)
    if (left >= 0) return expect(granted).toBeGreaterThan(0)
    expect([reply, await app.call('DEBUG DIGEST'), heap.allocatedBytes]).toEqual([OOM, ...before])
  }
})

test('a list keeps its elements when there is no memory to make it a quicklist', () => {
  const { call, engine } = createTestStore()
  call('RPUSH list a b')
  engine.keyspace.space.heap.beforeGrowing = () => new ArrayBuffer(2 ** 52)
  expect([call(['RPUSH', 'list', 'x'.repeat(9000)]), call('LRANGE list 0 -1')]).toEqual([OOM, ['a', 'b']])
})
