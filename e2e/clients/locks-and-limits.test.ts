import { RateLimiterRedis } from 'rate-limiter-flexible'
import { Mutex, Semaphore } from 'redis-semaphore'
import { expect, test, vi } from 'vitest'
import { connectIoredis, serve } from './support'

test("redis-semaphore's mutex keeps read-then-write counters exact", async () => {
  const { port } = await serve()
  const addTen = async () => {
    const redis = connectIoredis(port)
    for (let left = 10; left > 0; left--) {
      const mutex = new Mutex(redis, 'counter', { retryInterval: 1, acquireTimeout: 60_000 })
      await mutex.acquire()
      await redis.set('count', Number(await redis.get('count')) + 1)
      await mutex.release()
    }
  }
  await Promise.all([1, 2, 3, 4].map(addTen))
  expect(await connectIoredis(port).mget('count', 'mutex:counter')).toEqual(['40', null])
})

test('a held lock is renewed, and its release leaves the lock of a later holder alone', async () => {
  const redis = connectIoredis((await serve()).port)
  const mutex = new Mutex(redis, 'job', {
    lockTimeout: 60_000,
    refreshInterval: 10,
    onLockLost: () => undefined,
  })
  await mutex.acquire()
  const firstExpiry = await redis.pexpiretime('mutex:job')
  await vi.waitFor(
    async () => expect(await redis.pexpiretime('mutex:job')).toBeGreaterThan(firstExpiry),
    20_000,
  )
  await redis.set('mutex:job', 'later holder')
  await mutex.release()
  expect(await redis.get('mutex:job')).toBe('later holder')
})

test('a semaphore admits as many as its limit', async () => {
  const redis = connectIoredis((await serve()).port)
  const semaphores = [1, 2, 3].map(
    () => new Semaphore(redis, 'pool', 2, { acquireAttemptsLimit: 1, refreshInterval: 0 }),
  )
  expect(await Promise.all(semaphores.map((semaphore) => semaphore.tryAcquire()))).toEqual([
    true,
    true,
    false,
  ])
})

test('rate-limiter-flexible lets exactly its points through', async () => {
  const limiter = new RateLimiterRedis({
    storeClient: connectIoredis((await serve()).port),
    points: 5,
    duration: 600,
  })
  const outcomes = await Promise.allSettled(Array.from({ length: 8 }, () => limiter.consume('visitor')))
  expect(outcomes.map(({ status }) => status)).toEqual([
    ...Array(5).fill('fulfilled'),
    ...Array(3).fill('rejected'),
  ])
  expect(await limiter.get('visitor')).toMatchObject({ consumedPoints: 8, remainingPoints: 0 })
})
