import { once } from 'node:events'
import { expect, test } from 'vitest'
import { encodeCommand } from '../../engine/testing/wire-client'
import { client } from '../cli/support'
import { bareSocket, MB, patiently, serve } from './support'

const MACHINE = 600
const times = (count: number, words: (string | number)[]) =>
  Buffer.concat(Array(count).fill(encodeCommand(words)))

test('one client that never reads is held back, and of many the largest are closed', async () => {
  const { port, redis, info } = await serve(MACHINE)
  await redis.set('large', Buffer.alloc(MB))
  const ask = async () => (await bareSocket(port)).write(times(10_000, ['GET', 'large']))
  await ask()
  await expect.poll(() => info('keyspace_hits'), patiently).toBeGreaterThan(10)
  expect(await info('evicted_clients')).toBe(0)
  for (let count = 0; count < 60; count++) await ask()
  await expect.poll(() => info('evicted_clients'), patiently).toBeGreaterThan(45)
  expect(await redis.set('k', 'v')).toBe('OK')
})

test('input that never becomes a command is bounded, however it is spread', async () => {
  const { port, redis, info } = await serve(MACHINE)
  const send = async (...parts: (string | Buffer)[]) => {
    const socket = await bareSocket(port)
    for (const part of parts) await new Promise((resolve) => socket.write(part, resolve))
  }
  const some = Buffer.alloc(40 * MB)
  for (let count = 0; count < 20; count++) await send(`*2\r\n$4\r\nECHO\r\n$${100 * MB}\r\n`, some)
  await send(`*${2 ** 31 - 1}\r\n`, Buffer.alloc(6 * 12_000_000, '$0\r\n\r\n'))
  await send('MULTI\r\n', Buffer.alloc(6 * 4_000_000, 'PING\r\n'))
  await expect.poll(() => info('evicted_clients'), patiently).toBeGreaterThanOrEqual(19)
  await expect.poll(() => redis.set('k', 'v').catch(String), patiently).toBe('OK')
})

test('an idle client holds nothing of what it sent before', async () => {
  const { port } = await serve(MACHINE)
  const value = Buffer.alloc(30 * MB)
  for (let count = 0; count < 25; count++) expect(await client(port).set('k', value)).toBe('OK')
})

test('slow subscribers are closed, and one that reads gets every message', async () => {
  const { port, redis, info } = await serve(MACHINE)
  const subscribeSlowly = async (channel: string, count: number) => {
    for (let left = count; left > 0; left--) (await bareSocket(port)).write(`SUBSCRIBE ${channel}\r\n`)
    await expect.poll(async () => (await redis.pubsub('NUMSUB', channel))[1], patiently).toBe(count)
  }
  await subscribeSlowly('news', 3)
  const reader = client(port)
  await reader.subscribe('news')
  for (let count = 0; count < 100; count++)
    await Promise.all([redis.publish('news', Buffer.alloc(MB)), once(reader, 'messageBuffer')])
  expect(await info('client_output_buffer_limit_disconnections')).toBe(3)

  await subscribeSlowly('wide', 200)
  expect(await redis.publish('wide', Buffer.alloc(10 * MB))).toBe(200)
  await subscribeSlowly('long', 1)
  await redis.eval("local m = ('x'):rep(2^20) for i = 1, 2000 do redis.call('PUBLISH', 'long', m) end", 0)
  expect(await redis.pubsub('NUMSUB', 'long')).toEqual(['long', 0])
})

test('10,000 connections are served, and one more is told why not', async () => {
  const { port, redis, info } = await serve(MACHINE)
  const sockets = []
  while (sockets.length < 9999)
    sockets.push(...(await Promise.all(Array.from({ length: 909 }, () => bareSocket(port)))))
  await Promise.all(sockets.map((socket) => socket.write('INCR n\r\n') && once(socket.resume(), 'data')))
  expect([await redis.get('n'), await info('connected_clients')]).toEqual(['9999', 10_000])
  expect((await (await bareSocket(port)).toArray()).join('')).toBe('-ERR max number of clients reached\r\n')
})
