import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, afterEach, expect, test, vi } from 'vitest'
import { defaultStoreOptions } from './launch'
import { StoreThread } from './store-thread'

const folder = mkdtempSync(join(tmpdir(), 'keyglass-test-'))
afterAll(() => rmSync(folder, { recursive: true }))
afterEach(() => vi.restoreAllMocks())

/** A real thread that misbehaves as told, with one window attached from the outset. */
function threadWith(misbehaviour: string) {
  const file = join(folder, 'worker.cjs')
  writeFileSync(
    file,
    `const { parentPort } = require('node:worker_threads')
     const calls = { exit: () => process.exit(), ${misbehaviour} }
     parentPort.on('message', ({ i, m, a }) => {
       const answer = calls[m]?.(...a)
       if (i) parentPort.postMessage({ t: 's', i, e: answer })
     })`,
  )
  const store = new StoreThread(file, () => undefined)
  const links = []
  const attachment = store.attach({ send() {}, setStuckScript() {}, setLink: (link) => links.push(link) })
  return { store, links, attachment }
}

test('a window that attaches early waits for the store, and a requested stop is no failure', async () => {
  const { store, links } = threadWith('')
  await store.start(defaultStoreOptions)
  await store.stop()
  expect(links).toEqual([{ state: 'connecting' }, { state: 'open' }])
  expect(await store.ended).toBeNull()
})

test('a window hears why the store could not start', async () => {
  const { store, links } = threadWith(`start: () => new Error('The folder is locked.')`)
  await expect(store.start(defaultStoreOptions)).rejects.toThrow('The folder is locked.')
  await store.stop()
  expect(links.at(-1)).toEqual({ state: 'stopped', message: 'The folder is locked.', canRestart: true })
})

test('when the thread dies, no call hangs, and windows hear of it and of the restart', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { store, links, attachment } = threadWith(`grantFile() { throw new Error('broken') }`)
  await store.start(defaultStoreOptions)
  await expect(store.grantFile('/a')).rejects.toThrow('The store stopped unexpectedly: broken')
  attachment.receive(new Uint8Array(1))
  await expect(store.grantFile('/a')).rejects.toThrow('not running')
  await store.stop()
  const death = { reason: 'broken', at: expect.any(Number), losesData: false }
  expect(links.slice(2)).toEqual([
    { state: 'restarting', death },
    { state: 'open', death },
  ])
})

test('a thread that dies each time it resumes is given up', async () => {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { store, links } = threadWith(
    `start(options, signal, resumption) {
       if (resumption) throw new Error('broken again')
       parentPort.postMessage({ t: 'q', m: 'remember', a: [{}] })
     },
     open: () => process.exit(7)`,
  )
  await store.start(defaultStoreOptions)
  await expect(store.open('/a')).rejects.toThrow('exit code 7')
  expect((await store.ended).message).toContain('broken again')
  expect(links.slice(2).map(({ state }) => state)).toEqual([
    'restarting',
    'restarting',
    'restarting',
    'stopped',
  ])
  await store.stop()
})

test('a failed save is reported by stop, and the thread still ends', async () => {
  const { store } = threadWith(`stop: () => new Error('The disk is full.')`)
  await store.start(defaultStoreOptions)
  await expect(store.stop()).rejects.toThrow('The disk is full.')
  expect(await store.ended).toBeNull()
})
