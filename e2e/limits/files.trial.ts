import { createWriteStream, writeFileSync } from 'node:fs'
import { truncate } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { encodeCommand } from '../../engine/testing/wire-client'
import { attachWindow, temporaryFolder } from '../cli/support'
import { contained, MB, patiently, serve } from './support'

const MACHINE = 400
const KEYS = 2000
const REFUSAL = /out of memory\. For such work, Keyglass takes up to 228 MB/

function length32(length: number) {
  const bytes = Buffer.of(0x80, 0, 0, 0, 0)
  bytes.writeUInt32BE(length, 1)
  return bytes
}

const stringHead = (key: string, length: number) =>
  Buffer.concat([Buffer.of(0, key.length), Buffer.from(key), length32(length)])
const filler = gzipSync(Buffer.alloc(MB, 'x'))
const each = (parts: (index: number) => Buffer[]) => Array.from({ length: KEYS }, (_, at) => parts(at)).flat()

/** Each is a few megabytes at most, and would take gigabytes. Gzip members in a row unpack as one file. */
const FILES = {
  'many-keys.rdb.gz': () => [
    gzipSync('REDIS0009'),
    ...each((at) => [gzipSync(stringHead(`${at}`, MB)), filler]),
  ],
  'one-key.rdb.gz': () => [
    gzipSync('REDIS0009'),
    gzipSync(stringHead('k', 1500 * MB)),
    ...each(() => [filler]),
  ],
  'keys.jsonl.gz': () =>
    each((at) => [gzipSync(`{"key":"${at}","type":"string","value":"`), filler, gzipSync('"}\n')]),
  'typed.redis': () => each((at) => [Buffer.from(`SETRANGE ${at} 100000000 x\n`)]),
  'log.aof': () => each((at) => [encodeCommand(['SETRANGE', at, 100_000_000, 'x'])]),
}

async function write(name: keyof typeof FILES) {
  const path = join(temporaryFolder(), name)
  await pipeline(FILES[name](), createWriteStream(path))
  return path
}

test.each(Object.keys(FILES))('%s is refused with the cause', async (name) => {
  const running = contained(MACHINE, `info ${await write(name)}`)
  expect([await running.exited, running.stderr]).toEqual([1, expect.stringMatching(REFUSAL)])
})

test.each([
  ['convert FILE FILE.jsonl', 1],
  ['diff FILE FILE', 2],
  ['serve --port 0 --memory --load FILE', 1],
])('%s refuses it too', async (line, code) => {
  const running = contained(MACHINE, line.replaceAll('FILE', await write('many-keys.rdb.gz')))
  expect([await running.exited, running.stderr]).toEqual([code, expect.stringMatching(REFUSAL)])
})

test('a snapshot that is larger than the memory is refused unread', async () => {
  const path = join(temporaryFolder(), 'huge.rdb')
  writeFileSync(path, 'REDIS0009\xff', 'latin1')
  await truncate(path, 1024 * MB)
  const running = contained(MACHINE, `info ${path}`)
  expect([await running.exited, running.stderr]).toEqual([1, expect.stringMatching(REFUSAL)])
})

test('a tab says why it failed, while apps go on writing', async () => {
  const flags = `--memory --ui --ui-port 0 --open ${await write('many-keys.rdb.gz')}`
  const { running, redis } = await serve(MACHINE, flags)
  const window = await attachWindow(await running.pageUrl())
  let writes = 0
  for (let tab; tab?.state !== 'failed'; tab = (await window.call('tabs.list', {})).value[0])
    expect(await redis.incr('writes')).toBe(++writes)
  await expect
    .poll(() => window.call('tabs.list', {}), patiently)
    .toMatchObject({ value: [{ message: expect.stringMatching(REFUSAL) }] })
})
