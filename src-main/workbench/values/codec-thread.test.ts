import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { beforeAll, expect, test } from 'vitest'
import { CodecThread } from './codec-thread'

const outDir = mkdtempSync(join(tmpdir(), 'keyglass-'))
const file = join(outDir, 'codecs.cjs')
const tooCostly = { problem: { kind: 'too-costly' } }
const small = (text: string) => ({ bytes: Buffer.from(text) })

beforeAll(async () => {
  await build({
    configFile: 'build/codecs.vite.config.js',
    logLevel: 'warn',
    build: { outDir, emptyOutDir: true },
  })
  return () => rmSync(outDir, { recursive: true })
})

test('calls made at once each get their own answer', async () => {
  const thread = new CodecThread(file)
  const answers = await Promise.all(['a', 'b', 'c'].map((text) => thread.call('decode', small(text))))
  expect(answers).toMatchObject(['a', 'b', 'c'].map((text) => ({ value: { text } })))
})

test('a value that takes too much memory is refused, and the next is served', async () => {
  const thread = new CodecThread(file, { milliseconds: 100_000, megabytes: 32 })
  const bytes = gzipSync(`[${'[],'.repeat(2_000_000)}0]`)
  expect(await thread.call('decode', { bytes })).toEqual(tooCostly)
  expect(await thread.call('decode', small('next'))).toMatchObject({ value: { text: 'next' } })
})

test('a call is given up when its time is over', async () => {
  const thread = new CodecThread(file, { milliseconds: 0, megabytes: 1024 })
  expect(await thread.call('decode', { bytes: Buffer.alloc(4 << 20), format: 'text' })).toEqual(tooCostly)
})
