// A Vitest suite on a real port, with no Redis to install and no waiting for an expiry.
import { Redis } from 'ioredis'
import { startServer } from 'keyglass'
import { afterAll, beforeEach, expect, test } from 'vitest'

// The code under test: sessions that end after 30 idle minutes.
const minute = 60_000
const signIn = (redis: Redis, user: string) => redis.set(`session:${user}`, 'in', 'PX', 30 * minute)
const visit = async (redis: Redis, user: string) =>
  (await redis.getex(`session:${user}`, 'PX', 30 * minute)) !== null

// To look at the data, pass { ui: true }, pause the test, and open server.uiUrl.
const server = await startServer()
const redis = new Redis(server.url)

await server.clock.freeze()
await signIn(redis, 'ada')
await server.checkpoints.save('signed in')

beforeEach(() => server.checkpoints.restore('signed in'))

afterAll(async () => {
  await redis.quit()
  await server.close()
})

test('an idle session ends', async () => {
  await server.clock.advance(30 * minute)
  expect(await visit(redis, 'ada')).toBe(false)
})

test('each visit keeps the session for another 30 minutes', async () => {
  await server.clock.advance(29 * minute)
  expect(await visit(redis, 'ada')).toBe(true)
  await server.clock.advance(29 * minute)
  expect(await visit(redis, 'ada')).toBe(true)
})
