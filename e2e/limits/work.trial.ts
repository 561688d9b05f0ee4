import { once } from 'node:events'
import { expect, test } from 'vitest'
import { client } from '../cli/support'
import { MB, OOM, serve } from './support'

const MACHINE = 600

test('a pathological glob is given up, and a subscriber with one is closed', async () => {
  const { port, redis } = await serve(MACHINE)
  const name = 'a'.repeat(MB)
  const pattern = `*${'a'.repeat(100_000)}b`
  await redis.set(name, 1)
  await expect(redis.keys(pattern)).rejects.toThrow('takes too long')
  await expect(redis.scan(0, 'MATCH', pattern)).rejects.toThrow('takes too long')
  expect(await redis.keys(`${'a*'.repeat(500)}b`)).toEqual([])
  const subscriber = client(port)
  await subscriber.psubscribe(pattern)
  const [receivers] = await Promise.all([redis.publish(name, 'm'), once(subscriber, 'end')])
  expect(receivers).toBe(0)
})

test('a reply that is too large to build is an error', async () => {
  const { redis } = await serve(MACHINE)
  const element = Buffer.alloc(10 * MB)
  await Promise.all([redis.set('k', element), redis.sadd('s', element)])
  await Promise.all([redis.hset('h', element, 1), redis.zadd('z', 1, element)])
  await expect(redis.mget(Array(1000).fill('k'))).rejects.toThrow(OOM)
  for (const [name, key] of Object.entries({ SRANDMEMBER: 's', HRANDFIELD: 'h', ZRANDMEMBER: 'z' })) {
    await expect(redis.call(name, key, -1_000_000)).rejects.toThrow(OOM)
    await expect(redis.call(name, key, -4e18)).rejects.toThrow('ask for less')
  }
  await expect(redis.call('LCS', 'k', 'k')).rejects.toThrow('Insufficient memory')
  expect(await redis.set('k', 'v')).toBe('OK')
})

test('with memory to spare, a reply stops at 1.5 GB', async () => {
  const { redis } = await serve(4096)
  await redis.setrange('k', 400 * MB, 'x')
  await expect(redis.mget('k', 'k', 'k', 'k')).rejects.toThrow('larger than 1.5 GB')
})

test('deeply nested script data is cut or refused', async () => {
  const { redis } = await serve(MACHINE)
  const nested = 'local t = {} for i = 1, 200000 do t = {t} end '
  const run = (script: string) => redis.eval(script, 0).then((reply) => [reply].flat(Infinity).join(), String)
  expect(await run(`${nested} return t`)).toContain('reached lua stack limit')
  expect(await run('local t = {} t[1] = t return t')).toContain('reached lua stack limit')
  expect(await run(`${nested} return cjson.encode(t)`)).toContain('excessive nesting')
  expect(await run("return cjson.decode(('['):rep(1e6))")).toContain('too many nested')
  expect(await run(`${nested} return #cmsgpack.pack(t)`)).toBe('17')
  expect(await run("return cmsgpack.unpack(('\\145'):rep(1e6))")).toMatch(/stack overflow|nest/)
  expect(await run('local function f() return 1 + f() end return f()')).toContain('stack overflow')
  expect(await run('return 1')).toBe('1')
})

test('a script that eats memory fails, and gives it back', async () => {
  const { redis } = await serve(MACHINE)
  for (const script of [
    "local t, s = {}, ('x'):rep(2^20) for i = 1, 1e9 do t[i] = s .. i end",
    "local s = 'x' while true do s = s .. s end",
    "local t = {('x'):rep(2^20)} for i = 1, 30 do t = {t, t} end return t",
    "local t = {('x'):rep(2^20)} for i = 1, 30 do t = {t, t} end return cjson.encode(t)",
    "local t = {('x'):rep(2^20)} for i = 1, 12 do t = {t, t} end return cmsgpack.pack(t)",
  ])
    await expect(redis.eval(script, 0), script).rejects.toThrow(/not enough memory|OOM/)
  expect([await redis.eval('return 1', 0), await redis.set('k', Buffer.alloc(20 * MB))]).toEqual([1, 'OK'])
})

test('while a million keys expire at once, others are served', async () => {
  const { redis } = await serve(MACHINE)
  await redis.call('KEYGLASS', 'CLOCK', 'FREEZE')
  const script = "for i = 1, 1e5 do redis.call('SET', ARGV[1] .. ':' .. i, i, 'PX', 1) end"
  for (let part = 0; part < 10; part++) await redis.eval(script, 0, part)
  const sizes = [await redis.dbsize()]
  await redis.call('KEYGLASS', 'CLOCK', 'RESUME')
  while (sizes.at(-1)! > 0) sizes.push(await redis.dbsize())
  expect(sizes[0]).toBe(1_000_000)
  const mostBetweenReplies = sizes.reduce((most, size, at) => Math.max(most, size - (sizes[at + 1] ?? 0)), 0)
  expect(mostBetweenReplies).toBeLessThanOrEqual(100_000)
})
