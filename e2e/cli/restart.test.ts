import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { freePort, occupyPort, type KeyglassProcess } from '../support/keyglass-process'
import { killStore, mortalStore } from '../support/mortal-store'
import { attachWindow, client, keyglass, temporaryFolder } from './support'

const patiently = { timeout: 30_000, interval: 10 }

async function killAndAwaitRestart(serve: KeyglassProcess) {
  const restarts = () => serve.stderr.split('has been restarted').length
  const before = restarts()
  killStore(serve)
  await expect.poll(restarts, patiently).toBe(before + 1)
}

async function snapshotWithOneKey() {
  const folder = temporaryFolder()
  const redis = client(await keyglass(`serve --port 0 --dir ${folder}`).storePort())
  await redis.set('loaded', 1)
  await redis.save()
  return join(folder, 'dump.rdb')
}

describe.skipIf(process.platform === 'win32')("when the store's thread dies", () => {
  test('it comes back from the log, on its port, with its lock and settings, and loads nothing again', async () => {
    const folder = temporaryFolder()
    const serve = keyglass(`serve --port 0 --dir ${folder} --load ${await snapshotWithOneKey()}`, mortalStore)
    const port = await serve.storePort()
    const before = client(port)
    await before.rename('loaded', 'renamed')
    await before.config('SET', 'requirepass', 'sécret')
    const blocked = expect(before.blpop('never', 0)).rejects.toThrow('Connection is closed')
    before.on('error', () => undefined)

    await killAndAwaitRestart(serve)
    await blocked
    expect(serve.stderr).toMatch(/stopped unexpectedly.*restarted from its log/s)
    const after = client(port, { password: 'sécret' })
    expect(await after.config('GET', 'requirepass')).toContain('sécret')
    expect(await after.keys('*')).toEqual(['renamed'])
    const second = keyglass(`serve --port 0 --dir ${folder}`)
    expect(await second.exited).toBe(1)
    expect(second.stderr).toContain('Another Keyglass is using the data folder')
    expect(await serve.stop()).toBe(0)
  })

  test('with --memory it says that the data is gone, and it does not restart for ever', async () => {
    const serve = keyglass('serve --port 0 --memory', mortalStore)
    const port = await serve.storePort()
    for (let death = 0; death < 3; death++) await killAndAwaitRestart(serve)
    expect(serve.stderr).toContain('restarted empty: its data was kept in memory only, and is gone')
    expect(
      await client(port)
        .on('error', () => undefined)
        .ping(),
    ).toBe('PONG')
    killStore(serve)
    expect(await serve.exited).toBe(1)
  })

  test('the port stays where the window moved it, and tabs keep their names, order and passwords', async () => {
    const server = keyglass('serve --port 0 --memory --requirepass hunter2')
    const [file, taken] = [await snapshotWithOneKey(), await occupyPort()]
    const url = `redis://:hunter2@127.0.0.1:${await server.storePort()}`
    const serve = keyglass(
      `--web --memory --ui-port 0 --port ${taken.port} ${file} ${file} ${url}`,
      mortalStore,
    )
    const { call } = await attachWindow(await serve.pageUrl())
    const tabs = async () =>
      (await call('tabs.list', {})).value.map(({ source, state }) => `${source} ${state}`)
    const port = await freePort()
    await call('store.listen', { port })
    await call('tabs.close', { source: 'snapshot-1' })
    await expect.poll(tabs, patiently).toEqual(['snapshot-2 open', 'server-1 open'])

    await killAndAwaitRestart(serve)
    await expect.poll(tabs, patiently).toEqual(['snapshot-2 open', 'server-1 open'])
    expect(await client(port).ping()).toBe('PONG')
    const address = { host: '127.0.0.1', port, db: 0 }
    const draft = { name: '', colour: 'blue', address, typed: {}, keeps: [] }
    expect(await call('connections.open', { draft, saves: false })).toEqual({ ok: true, value: 'server-2' })
    await taken.release()
  })
})
