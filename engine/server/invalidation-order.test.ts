import { expect, test } from 'vitest'
import { plain } from '../testing/plain-reply'
import { createTestStore } from '../testing/test-store'

async function cachingClient() {
  const store = createTestStore()
  const client = await store.connect()
  await client.call('HELLO 3')
  await client.call('CLIENT TRACKING ON')
  return { ...store, client }
}

test('a key evicted to make room for a command is invalidated before that command replies', async () => {
  const { call, client } = await cachingClient()
  call('SET cached 1')
  await client.call('GET cached')
  call('CONFIG SET maxmemory-policy allkeys-lru maxmemory 1')
  expect([await client.call('PING'), plain(await client.next())]).toEqual([
    ['invalidate', ['cached']],
    'PONG',
  ])
})

test('a read that had to wait tracks its key from the moment it is served', async () => {
  const { call, client, untilBlocked } = await cachingClient()
  const first = client.call('XREAD BLOCK 0 STREAMS s $')
  await untilBlocked(1)
  call('XADD s 1-1 f v')
  await Promise.all([first, client.next()])
  call('XADD s 2-1 f v')
  expect(await client.call('PING')).toEqual(['invalidate', ['s']])
})
