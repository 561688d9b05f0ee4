import { once } from 'node:events'
import { describe, expect, test } from 'vitest'
import { connectIoredis, serve } from './support'

describe.each([2, 3])('ioredis in RESP%i', (protocol) => {
  test('logs in, and works with each type, pipelines and transactions', async () => {
    const { port } = await serve('--requirepass', 'secret')
    const redis = connectIoredis(port, { protocol, password: 'secret', db: 3, connectionName: 'shop' })
    const binary = Buffer.from([0, 255, 13, 10])
    await redis.set(binary, binary, 'EX', 100)
    expect(await redis.getBuffer(binary)).toEqual(binary)
    expect(await redis.client('INFO')).toMatch(
      new RegExp(`name=shop .*db=3 .*resp=${protocol} lib-name=ioredis`),
    )

    await redis
      .pipeline()
      .hset('user', { name: 'Ada', age: 36 })
      .zadd('rank', 1.5, 'ada', 2, 'bob')
      .sadd('tags', 'a')
      .exec()
    expect(await redis.hgetall('user')).toEqual({ name: 'Ada', age: '36' })
    expect(await redis.zrange('rank', '0', '-1', 'WITHSCORES')).toEqual(['ada', '1.5', 'bob', '2'])
    expect(await redis.multi().incr('n').xadd('log', '1-1', 'a', 'b').exec()).toEqual([
      [null, 1],
      [null, '1-1'],
    ])
    expect(await redis.xread('STREAMS', 'log', '0')).toEqual([['log', [['1-1', ['a', 'b']]]]])
    expect((await redis.scanStream({ match: '[a-z]*', count: 2 }).toArray()).flat().sort()).toEqual([
      'log',
      'n',
      'rank',
      'tags',
      'user',
    ])

    redis.defineCommand('double', {
      numberOfKeys: 1,
      lua: 'return redis.call("INCRBY", KEYS[1], redis.call("GET", KEYS[1]))',
    })
    expect([await redis.double('n'), await redis.double('n')]).toEqual([2, 4])
  })

  test('blocks, subscribes and monitors', async () => {
    const { port } = await serve()
    const [redis, waiter, subscriber] = [1, 2, 3].map(() => connectIoredis(port, { protocol }))
    const popped = waiter.blpop('queue', 0)
    await redis.rpush('queue', 'job')
    expect(await popped).toEqual(['queue', 'job'])

    await redis.config('SET', 'notify-keyspace-events', 'Ex')
    await subscriber.psubscribe('__keyevent@0__:*')
    const expired = once(subscriber, 'pmessage')
    await redis.set('lock', 'x', 'PX', 1)
    expect(await expired).toEqual(['__keyevent@0__:*', '__keyevent@0__:expired', 'lock'])

    const monitor = await redis.monitor()
    const seen = once(monitor, 'monitor')
    await redis.get('a "key"')
    expect((await seen)[1]).toEqual(['get', 'a "key"'])
    monitor.disconnect()
  })
})
