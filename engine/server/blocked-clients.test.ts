import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'

/** Sends each command from a client of its own, and waits until it is blocked before sending the next. */
async function blockedStore(...commands: string[]) {
  const store = createTestStore()
  const [clients, replies] = [[], []]
  for (const command of commands) {
    clients.push(await store.connect())
    replies.push(clients.at(-1).call(command).catch(String))
    await store.untilBlocked(clients.length)
  }
  return { ...store, clients, replies }
}

test('waiters are served first come, first served, and the rest go on waiting', async () => {
  const { call, replies, untilBlocked } = await blockedStore(
    'BLPOP q 0',
    'BRPOP other q 0',
    'BLMPOP 0 1 q LEFT',
    'BLPOP q 0',
  )
  expect(call('RPUSH q a b c')).toBe(3)
  expect(await Promise.all(replies.slice(0, 3))).toEqual([
    ['q', 'a'],
    ['q', 'c'],
    ['q', ['b']],
  ])
  await untilBlocked(1)
})

test('a waiter is served before the next command of the client that pushed', async () => {
  const { connect, replies } = await blockedStore('BLPOP q 0')
  const pusher = await connect()
  expect(await Promise.all([pusher.call('RPUSH q a'), pusher.call('LPOP q')])).toEqual([1, null])
  expect(await replies[0]).toEqual(['q', 'a'])
})

test('a wait ends at its timeout, and commands sent behind it then run', async () => {
  const { clock, clients, replies, call } = await blockedStore('BLPOP q 1.5')
  const behind = clients[0].call('PING')
  clock.advance(1499)
  expect(call('INFO clients')).toContain('blocked_clients:1')
  clock.advance(1)
  expect([await replies[0], await behind]).toEqual([null, 'PONG'])
})

test('one push runs down a chain of moves', async () => {
  const { call, replies } = await blockedStore('BLMOVE b c LEFT LEFT 0', 'BRPOPLPUSH a b 0')
  call('RPUSH a x')
  expect(await Promise.all(replies)).toEqual(['x', 'x'])
  expect(call('KEYS *')).toEqual(['c'])
})

test('a move to a key of the wrong type fails, and leaves the element to the next waiter', async () => {
  const { call, replies } = await blockedStore('BRPOPLPUSH q text 0', 'BLPOP q 0')
  call('SET text x')
  call('RPUSH q a')
  expect(await Promise.all(replies)).toEqual([{ error: expect.stringMatching(/^WRONGTYPE/) }, ['q', 'a']])
})

test.each([
  ['a transaction, after its end', ['MULTI', 'RPUSH q gone', 'DEL q', 'RPUSH q a', 'EXEC']],
  ['a rename', ['RPUSH draft a', 'RENAME draft q']],
  ['a swap of databases', ['SELECT 1', 'RPUSH q a', 'SWAPDB 0 1']],
  ['a list, not by a string of the same name', ['SET q text', 'DEL q', 'RPUSH q a']],
])('a waiter is woken by %s', async (_, commands) => {
  const { call, replies } = await blockedStore('BLPOP q 0')
  for (const command of commands) call(command)
  expect(await replies[0]).toEqual(['q', 'a'])
})

test('a waiter that has hung up takes nothing', async () => {
  const { call, clients, untilBlocked } = await blockedStore('BLPOP q 0')
  clients[0].close()
  await untilBlocked(0)
  call('RPUSH q a')
  expect(call('LLEN q')).toBe(1)
})

test('a key that runs out during the transaction that filled it serves nobody', async () => {
  const { engine, call, clock, replies } = await blockedStore('BLPOP q 0')
  const stopDawdling = engine.onWrite({ keyChanged: () => (clock.time += 20) })
  for (const command of ['MULTI', 'RPUSH q stale', 'PEXPIRE q 10', 'EXEC']) call(command)
  stopDawdling()
  call('RPUSH q fresh')
  expect(await replies[0]).toEqual(['q', 'fresh'])
})
