import { expect, test, vi } from 'vitest'
import { createTestStore } from '../testing/test-store'

const MB = 2 ** 20

test('past maxmemory-clients the client that holds most is closed, but not one with NO-EVICT', async () => {
  const { connect, call } = createTestStore()
  call('CONFIG SET maxmemory-clients 3mb')
  const [kept, small, large] = [await connect(), await connect(), await connect()]
  await kept.call('CLIENT NO-EVICT ON')
  for (const [client, length] of [
    [kept, 4 * MB],
    [small, MB],
    [large, 2.5 * MB],
  ] as const)
    client.socket.write(`*2\r\n$6\r\nEXISTS\r\n$${length + 1}\r\n${'x'.repeat(length)}`)
  await large.closed
  for (const client of [kept, small]) {
    client.socket.write('x\r\n')
    expect(await client.next()).toEqual({ type: 'integer', value: 0 })
  }
  expect(call('INFO stats')).toContain('evicted_clients:1\r')
})

test.each([
  ['empty arguments', `*9999999\r\n${'$0\r\n\r\n'.repeat(100_000)}`],
  ['queued commands', `MULTI\r\n${'PING\r\n'.repeat(100_000)}`],
])('%s count for what they take, not for their length', async (_, input) => {
  const { connect, call } = createTestStore()
  call('CONFIG SET maxmemory-clients 3mb')
  const client = await connect()
  client.socket.removeAllListeners('data').resume().write(input)
  await vi.waitFor(() => expect(call('INFO stats')).toContain('evicted_clients:1\r'), 20_000)
})

test('a subscriber is closed in the middle of a script that floods it', async () => {
  const { connect, call } = createTestStore()
  call('CONFIG SET client-output-buffer-limit "pubsub 1mb 0 0"')
  await (await connect()).call('SUBSCRIBE news')
  const script =
    "local n = 0 while redis.call('PUBLISH', 'news', ('x'):rep(1e5)) > 0 do n = n + 1 end return n"
  expect(call(['EVAL', script, 0])).toBe(11)
})

test('a pattern that takes too long fails its command, or closes its subscriber', async () => {
  const { connect, call } = createTestStore()
  const [name, pattern] = ['a'.repeat(20_000), `*${'a'.repeat(10_000)}b`]
  const [costly, plain] = [await connect(), await connect()]
  await Promise.all([costly.call(['PSUBSCRIBE', pattern]), plain.call('PSUBSCRIBE *a')])
  expect(call(['PUBLISH', name, 'm'])).toBe(1)
  await costly.closed
  call(['SET', name, 1])
  expect(call(['KEYS', pattern])).toEqual({ error: expect.stringContaining('takes too long') })
})
