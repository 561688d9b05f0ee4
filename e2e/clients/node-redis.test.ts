import { createClient, WatchError } from 'redis'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { serve } from './support'

async function connect(url: string, options) {
  const client = await createClient({ url, ...options }).connect()
  onTestFinished(() => client.destroy())
  return client
}

describe.each([2, 3])('node-redis in RESP%i', (RESP) => {
  test('logs in, and works with each type, scripts and transactions', async () => {
    const { port } = await serve('--requirepass', 'secret')
    const [redis, rival] = await Promise.all(
      [1, 2].map(() => connect(`redis://default:secret@127.0.0.1:${port}/2`, { RESP })),
    )
    await redis.hSet('user', { name: 'Ada' })
    expect(await redis.hExpire('user', ['name', 'none'], 100)).toEqual([1, -2])
    expect({ ...(await redis.hGetAll('user')) }).toEqual({ name: 'Ada' })
    await redis.zAdd('rank', [
      { value: 'ada', score: 1.5 },
      { value: 'top', score: Infinity },
    ])
    expect(await redis.zRangeWithScores('rank', 0, -1)).toEqual([
      { value: 'ada', score: 1.5 },
      { value: 'top', score: Infinity },
    ])

    await redis.xGroupCreate('orders', 'packers', '$', { MKSTREAM: true })
    const id = await redis.xAdd('orders', '*', { sku: '7' })
    expect(await redis.xReadGroup('packers', 'ann', { key: 'orders', id: '>' })).toMatchObject([
      { messages: [{ id, message: { sku: '7' } }] },
    ])
    expect(await redis.xPending('orders', 'packers')).toMatchObject({ pending: 1, firstId: id })
    expect(await redis.eval('return {KEYS[1], #ARGV}', { keys: ['k'], arguments: ['a', 'b'] })).toEqual([
      'k',
      2,
    ])

    await redis.watch('stock')
    await rival.set('stock', '0')
    await expect(redis.multi().decr('stock').exec()).rejects.toThrow(WatchError)
    expect(await redis.multi().decr('stock').get('stock').exec()).toEqual([-1, '-1'])
  })

  test('subscribes to plain, pattern and shard channels', async () => {
    const { port } = await serve()
    const [redis, subscriber] = await Promise.all(
      [1, 2].map(() => connect(`redis://127.0.0.1:${port}`, { RESP })),
    )
    const heard = []
    await subscriber.subscribe('news', (message) => heard.push(`plain ${message}`))
    await subscriber.pSubscribe('n*', (message) => heard.push(`pattern ${message}`))
    await subscriber.sSubscribe('news', (message) => heard.push(`shard ${message}`))
    expect([await redis.publish('news', 'one'), await redis.sPublish('news', 'two')]).toEqual([2, 1])
    await vi.waitFor(() => expect(heard).toEqual(['plain one', 'pattern one', 'shard two']), 20_000)
  })
})

test("node-redis's client-side cache serves a key until another client changes it", async () => {
  const url = `redis://127.0.0.1:${(await serve()).port}`
  const [cached, writer] = [await connect(url, { RESP: 3, clientSideCache: {} }), await connect(url, {})]
  await writer.set('price', '1')
  expect([await cached.get('price'), await cached.get('price')]).toEqual(['1', '1'])
  expect(await writer.info('commandstats')).toContain('cmdstat_get:calls=1,')
  await writer.set('price', '2')
  await vi.waitFor(async () => expect(await cached.get('price')).toBe('2'), 20_000)
})
