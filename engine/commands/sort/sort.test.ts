import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

test('a key or a field that has expired counts as missing', () => {
  const { call, clock } = createTestStore()
  call('RPUSH ids 1 2')
  call('SET weight:1 5')
  call('SET weight:2 9 PX 10')
  call('HSET user:1 name ann')
  call('HSET user:2 name bob')
  call('HPEXPIRE user:1 10 FIELDS 1 name')
  expect(call('SORT ids BY weight:* GET user:*->name')).toEqual(['ann', 'bob'])
  clock.time += 11
  expect(call('SORT ids BY weight:* GET user:*->name')).toEqual(['bob', null])
})

test('ALPHA compares the bytes after a zero byte too', () => {
  const { call } = createTestStore()
  call(['RPUSH', 'words', 'a\0b', 'a\0a', 'a'])
  expect(call('SORT words ALPHA')).toEqual(['a', 'a\0a', 'a\0b'])
})

test('a compressed list is sorted whole, and can be stored over itself', () => {
  const { call } = createTestStore()
  call('CONFIG SET list-max-listpack-size 8 list-compress-depth 1')
  const words = Array.from({ length: 200 }, (_, index) => `${'x'.repeat(40)}${(index * 37) % 200}`)
  call(['RPUSH', 'words', ...words])
  expect(call('SORT words ALPHA STORE words')).toBe(200)
  expect(call('LRANGE words 0 -1')).toEqual(words.toSorted())
})

test('a failed sort leaves its destination alone', () => {
  const { call } = createTestStore()
  call('RPUSH words x')
  call('SET kept value')
  expect(call('SORT words STORE kept')).toEqual({ error: expect.stringContaining('converted into double') })
  expect(call('GET kept')).toBe('value')
})

test('a stored result wakes a client that waits for the list', async () => {
  const { call, connect, untilBlocked } = createTestStore()
  const popped = (await connect()).call('BLPOP sorted 0')
  await untilBlocked(1)
  call('SADD numbers 30 4 100')
  call('SORT numbers DESC STORE sorted')
  expect(await popped).toEqual(['sorted', '100'])
})

test('a sort from inside the process leaves a sorted set in its encoding', () => {
  const { call } = createTestStore()
  call('ZADD scores 1 b 2 a')
  expect([call('SORT_RO scores ALPHA'), call('OBJECT ENCODING scores')]).toEqual([['a', 'b'], 'listpack'])
})
