import { join } from 'node:path'
import { expect, test } from 'vitest'
import { attachWindow, client, temporaryFolder } from '../cli/support'
import { bareSocket, MB, patiently, serve } from './support'

const LARGEST = 512 * MB
const MACHINE = 4096

test('a 512 MB value is written, grown, logged, saved and read back with a window attached', async () => {
  const directory = temporaryFolder()
  const value = Buffer.alloc(LARGEST, 'a value of some length, ')
  const first = await serve(MACHINE, `--dir ${directory} --ui --ui-port 0`)
  const { redis } = first
  const window = await attachWindow(await first.running.pageUrl())

  expect(await redis.set('large', value)).toBe('OK')
  await expect(redis.append('large', 'x')).rejects.toThrow('exceeds maximum allowed size')
  await expect(redis.setrange('large', LARGEST, 'x')).rejects.toThrow('exceeds maximum allowed size')
  await expect(redis.setbit('large', LARGEST * 8, 1)).rejects.toThrow('out of range')
  expect(await redis.setrange('large', LARGEST - 2, '\0\0')).toBe(LARGEST)
  expect(await redis.setbit('large', LARGEST * 8 - 1, 1)).toBe(0)
  value.writeUInt16BE(1, LARGEST - 2)
  expect(await redis.setrange('grown', LARGEST - 2, 'y')).toBe(LARGEST - 1)
  expect(await redis.append('grown', 'z')).toBe(LARGEST)
  expect([await redis.getrange('grown', -3, -1), await redis.del('grown')]).toEqual(['\0yz', 1])
  expect(await window.call('history.watch', {})).toMatchObject({ ok: true })
  expect(await redis.save()).toBe('OK')
  expect(await first.running.stop()).toBe(0)

  for (const flags of [`--dir ${directory}`, `--memory --load ${join(directory, 'dump.rdb')}`]) {
    const later = await serve(MACHINE, flags)
    expect((await later.redis.getBuffer('large'))!.equals(value)).toBe(true)
    expect([await later.redis.dbsize(), await later.running.stop()]).toEqual([1, 0])
  }
})

test('one byte more is refused from its length, and declared lengths take no memory', async () => {
  const { port, redis, info } = await serve(256)
  const declare = async (text: string) => {
    const socket = await bareSocket(port)
    socket.write(text)
    return socket
  }
  const tooLong = await declare(`*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$${LARGEST + 1}\r\n`)
  expect((await tooLong.toArray()).join('')).toBe('-ERR Protocol error: invalid bulk length\r\n')
  for (let count = 0; count < 100; count++) {
    await declare(`*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$${LARGEST}\r\nsome`)
    await declare(`*${2 ** 31 - 1}\r\n$3\r\nDEL\r\n`)
  }
  await expect.poll(() => info('connected_clients'), patiently).toBe(201)
  expect(await redis.set('k', 'v')).toBe('OK')
})

test('a value that the machine has no room for is refused, and the store goes on', async () => {
  const { port, redis } = await serve(512)
  await expect(redis.setrange('k', LARGEST - 1, 'x')).rejects.toThrow(/^OOM/)
  await expect(client(port).on('error', String).set('k', Buffer.alloc(LARGEST))).rejects.toThrow()
  expect([await redis.dbsize(), await redis.set('k', 'v')]).toEqual([0, 'OK'])
})
