import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'

async function watchingStore() {
  const store = createTestStore()
  store.call('SET k v PX 1000')
  const watcher = await store.connect()
  const commits = async () => (await watcher.pipeline([['MULTI'], ['PING'], ['EXEC']]))[2].type === 'array'
  return { ...store, watcher, commits }
}

test.each([
  ['SET k v', false],
  ['PERSIST k', false],
  ['FLUSHALL', false],
  ['SWAPDB 0 1', false],
  ['SET k v NX', true],
  ['SET other v', true],
  ['SWAPDB 1 2', true],
])('after another client runs %s, a watcher of k commits: %s', async (command, expected) => {
  const { call, watcher, commits } = await watchingStore()
  await watcher.call('WATCH k')
  call(command)
  expect(await commits()).toBe(expected)
  expect(await commits()).toBe(true)
})

test('a watched key that expires unseen stops the transaction', async () => {
  const { clock, watcher, commits } = await watchingStore()
  await watcher.call('WATCH k')
  clock.time += 1001
  expect(await commits()).toBe(false)
})

test('a key that had expired before it was watched does not', async () => {
  const { clock, watcher, commits } = await watchingStore()
  clock.time += 1001
  await watcher.call('WATCH k')
  expect(await commits()).toBe(true)
})

test('SAVE is refused without a data folder, and spoils a transaction as it does in Redis', () => {
  const { call } = createTestStore()
  expect(call('SAVE').error).toContain('in memory only')
  call('MULTI')
  expect(call('SAVE').error).toContain('not allowed inside a transaction')
  expect(call('EXEC').error).toContain('EXECABORT')
})

test.each([
  ['a transaction', ['MULTI', 'PTTL k', 'PTTL k', 'EXEC']],
  ['a script', [['EVAL', "return {redis.call('PTTL', 'k'), redis.call('PTTL', 'k')}", 0]]],
])('time stands still during %s', (_, commands) => {
  const { call, clock } = createTestStore()
  call('SET k v PX 1000')
  clock.now = () => ++clock.time
  const [first, second] = commands.map(call).at(-1)
  expect([first < 1000, second]).toEqual([true, first])
})

test.for([
  [5, ['PONG']],
  [50, null],
])('a key swapped in after 10 of its %i ms stops a watcher only if it is alive', async ([ttl, reply]) => {
  const { call, clock, connect } = createTestStore()
  const watcher = await connect()
  await watcher.pipeline([['SELECT', 1], ['WATCH', 'k'], ['MULTI'], ['PING']])
  call(`SET k v PX ${ttl}`)
  clock.advance(10)
  call('SWAPDB 0 1')
  expect(await watcher.call('EXEC')).toEqual(reply)
})
