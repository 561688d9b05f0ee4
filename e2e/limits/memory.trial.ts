import { randomBytes } from 'node:crypto'
import { expect, test } from 'vitest'
import { attachWindow, client, temporaryFolder } from '../cli/support'
import { MB, OOM, patiently, serve, untilRefused } from './support'

const MACHINE = 600
const megabyte = randomBytes(MB - 16)

test('by default about a third of the machine fills, and then writes get OOM until something is deleted', async () => {
  const { redis, running } = await serve(MACHINE, `--dir ${temporaryFolder()} --ui --ui-port 0`)
  await attachWindow(await running.pageUrl())
  expect(await redis.config('GET', 'maxmemory')).toEqual(['maxmemory', String(168 * MB)])
  expect(await untilRefused((index) => redis.set(`k${index}`, megabyte))).toBeGreaterThan(165)
  expect((await redis.getBuffer('k0'))!.equals(megabyte)).toBe(true)
  // A flush during a save has the whole store copied at once.
  await redis.pipeline().bgsave().flushall().exec()
  await expect.poll(() => redis.set('k', megabyte).catch(String), patiently).toBe('OK')
})

test('--maxmemory 0 lifts the limit, and a log that holds more than the limit opens whole', async () => {
  const directory = temporaryFolder()
  const lifted = await serve(MACHINE, `--dir ${directory} --maxmemory 0`)
  for (let index = 0; index < 300; index++) await lifted.redis.set(`k${index}`, megabyte)
  await lifted.running.stop()
  const { redis } = await serve(MACHINE, `--dir ${directory}`)
  expect(await redis.dbsize()).toBe(300)
  await expect(redis.set('more', 1)).rejects.toThrow(OOM)
  expect([await redis.flushall(), await redis.set('more', 1)]).toEqual(['OK', 'OK'])
})

test('short commands that ask for much are stopped, in a script or a transaction too', async () => {
  const { redis } = await serve(MACHINE)
  const recovers = async () => {
    await redis.flushall()
    await expect.poll(() => redis.set('k', 'v').catch(String), patiently).toBe('OK')
  }
  const filling = "for i = 1, 1e9 do redis.call('SETRANGE', i, 10000, 'x') end"
  await expect(redis.eval(filling, 0)).rejects.toThrow(OOM)
  await recovers()

  const transaction = redis.multi()
  for (let index = 0; index < 100; index++) transaction.setrange(`k${index}`, 100 * MB, 'x')
  expect((await transaction.exec())!.at(-1)![0]!.message).toBe(OOM)
  await recovers()

  await redis.set('large', megabyte.subarray(0, 30_000))
  await redis.rpush('list', ...Array(100_000).fill('e'))
  await expect(redis.call('SORT', 'list', 'GET', 'larg*', 'ALPHA', 'STORE', 'out')).rejects.toThrow(OOM)
  await expect(redis.call('SORT', 'list', 'BY', 'larg*', 'ALPHA')).rejects.toThrow(OOM)
  await recovers()
})

test('what maxmemory does not count is bounded too: subscriptions, and checkpoints in memory', async () => {
  const { redis, port } = await serve(MACHINE)
  const name = (index: number) => `${index}`.padEnd(MB, '.')
  const subscriber = client(port, { protocol: 3, autoResubscribe: false })
  await untilRefused((index) => subscriber.call('PSUBSCRIBE', name(index)))
  subscriber.disconnect()

  await expect.poll(() => redis.set('k', megabyte).catch(String), patiently).toBe('OK')
  for (let index = 0; index < 20; index++) await redis.set(`k${index}`, megabyte)
  await untilRefused((index) => redis.call('KEYGLASS', 'CHECKPOINT', 'SAVE', index))
  await expect(redis.call('KEYGLASS', 'CHECKPOINT', 'RESTORE', 0)).rejects.toThrow(OOM)
  expect(await redis.dbsize()).toBe(21)
})

test('a store that is full can return to a checkpoint of a full store', async () => {
  const { redis } = await serve(1024, `--dir ${temporaryFolder()}`)
  const count = await untilRefused((index) => redis.set(`k${index}`, megabyte))
  await redis.call('KEYGLASS', 'CHECKPOINT', 'SAVE', 'full')
  await redis.del('k0')
  expect(await redis.call('KEYGLASS', 'CHECKPOINT', 'RESTORE', 'full')).toBe('OK')
  expect(await redis.dbsize()).toBe(count)
})
