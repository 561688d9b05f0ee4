import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

const ZEROS = '0'.repeat(40)

/** The reply to the last of the commands, in a fresh store. */
function lastReply(commands) {
  const { engine, call } = createTestStore()
  engine.settings.set('enable-debug-command', 'yes')
  return commands.split('; ').map(call).at(-1)
}

test('nothing has a digest of zeros, and a value has the same one under any name', () => {
  expect(lastReply('SET a 1; DEL a; DEBUG DIGEST')).toBe(ZEROS)
  const [a, b, missing] = lastReply('SET a 1; SET b 1; DEBUG DIGEST-VALUE a b c')
  expect([b, missing]).toEqual([a, ZEROS])
  expect(a).not.toBe(ZEROS)
})

test.for([
  ['SADD k 2 1', 'SADD k x 1 2; SREM k x'],
  ['HSET k a 1 b 2', 'CONFIG SET hash-max-listpack-entries 0; HSET k b 2 a 1'],
  ['ZADD k 1 a 2 b', 'CONFIG SET zset-max-listpack-entries 0; ZADD k 2 b 1 a'],
  ['RPUSH k a b c', 'CONFIG SET list-max-listpack-size 1; LPUSH k c b a'],
  ['SET k 12 EX 5', 'APPEND k 1; APPEND k 2; EXPIRE k 9'],
])('the digest ignores encoding and history: %s', ([one, other]) => {
  expect(lastReply(`${other}; DEBUG DIGEST`)).toBe(lastReply(`${one}; DEBUG DIGEST`))
})

test('any difference in content gives another digest', () => {
  const stores = [
    ...['SET k a', 'SET k b', 'SET j a', 'SET k a EX 5', 'SELECT 1; SET k a', 'SADD k a', 'SADD k a set'],
    ...['RPUSH k a', 'RPUSH k a a a', 'RPUSH k a b', 'RPUSH k b a', 'ZADD k 1 a', 'ZADD k 2 a'],
    ...['HSET k a bc', 'HSET k ab c', 'HSETEX k EX 5 FIELDS 1 a bc'],
    ...['XADD k 1 a b', 'XADD k 2 a b', 'XADD k 1 a c'],
  ]
  expect(new Set(stores.map((each) => lastReply(`${each}; DEBUG DIGEST`))).size).toBe(stores.length)
})
