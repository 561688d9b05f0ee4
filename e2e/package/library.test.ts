import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { connect } from 'node:net'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { Redis } from 'ioredis'
import { startServer } from 'keyglass'
import { expect, onTestFinished, test, vi } from 'vitest'
import { DEFAULT_MAXMEMORY } from '../../engine/base/process-memory'
import { attachWindow, client, temporaryFolder } from '../cli/support'
import { occupyPort, repositoryRoot } from '../support/keyglass-process'

async function start(options?) {
  const server = await startServer(options)
  onTestFinished(server.close)
  return server
}

/** In a process of its own, which has to end by itself. */
function runScript(type: 'module' | 'commonjs', script: string, env = {}) {
  const options = { cwd: repositoryRoot, env: { ...process.env, ...env }, timeout: 60_000 }
  return promisify(execFile)(process.execPath, [`--input-type=${type}`, '-e', script], options)
}

const reach = (port: number) => once(connect(port, '127.0.0.1').end(), 'connect')

test('servers share no keys, clock, checkpoints or settings, and outlive each other', async () => {
  const [a, b] = await Promise.all([start({ settings: { maxmemory: '10mb', maxclients: 50 } }), start()])
  expect(a).toMatchObject({ host: '127.0.0.1', url: `redis://127.0.0.1:${a.port}`, uiUrl: undefined })
  const [inA, inB] = [client(a.port), client(b.port)]
  await inA.set('only', 'a')
  await inB.set('brief', 'b', 'EX', 3600)
  await a.checkpoints.save('mine')
  await a.clock.advance(7_200_000)
  expect(await inB.keys('*')).toEqual(['brief'])
  expect(await b.checkpoints.list()).toEqual([])
  expect(await inA.config('GET', 'maxmemory')).toEqual(['maxmemory', '10485760'])
  expect(await inB.config('GET', 'maxmemory')).toEqual(['maxmemory', String(DEFAULT_MAXMEMORY)])
  await a.close()
  await expect(reach(a.port)).rejects.toThrow('ECONNREFUSED')
  expect(await inB.eval('return redis.call("GET", "brief")', 0)).toBe('b')
})

test('the clock freezes, jumps, runs on and returns', async () => {
  const { clock, port } = await start()
  const redis = client(port)
  await clock.freeze()
  const frozenAt = await clock.now()
  await redis.set('key', 'value', 'EX', 7200)
  const blocked = client(port).blpop('queue', 3600)
  await expect.poll(() => redis.info('clients')).toContain('blocked_clients:1')
  await clock.advance(3_600_000)
  expect(await blocked).toBeNull()
  expect([await clock.now(), await redis.pttl('key')]).toEqual([frozenAt + 3_600_000, 3_600_000])
  await clock.resume()
  await expect.poll(clock.now).toBeGreaterThan(frozenAt + 3_600_000)
  await clock.reset()
  expect(await clock.now()).toBeLessThanOrEqual(Date.now())
  await expect(clock.advance(-1)).rejects.toThrow('The clock moves forward only')
})

test('checkpoints are saved, listed, restored and deleted', async () => {
  const { checkpoints, port } = await start()
  const redis = client(port)
  await redis.set('kept', '1')
  const saved = await checkpoints.save('seeded')
  expect(saved).toMatchObject({ name: 'seeded', keys: 1 })
  expect(await checkpoints.list()).toEqual([saved])
  await redis.rename('kept', 'moved')
  await checkpoints.restore('seeded')
  expect(await redis.keys('*')).toEqual(['kept'])
  expect([await checkpoints.delete('seeded'), await checkpoints.delete('seeded')]).toEqual([true, false])
  await expect(checkpoints.restore('seeded')).rejects.toThrow('There is no checkpoint named "seeded".')
  await expect(checkpoints.save()).rejects.toThrow("A checkpoint's name must be a string, not undefined.")
})

test('it starts from a snapshot, named by path or URL, and tells what was left out', async () => {
  const path = join(temporaryFolder(), 'seed.jsonl')
  const keys = [
    { key: 'user', type: 'hash', value: { name: 'Ada' } },
    { key: 'stale', type: 'string', value: '1', expiresAt: 1_600_000_000_000 },
  ]
  writeFileSync(path, keys.map((key) => JSON.stringify(key)).join('\n'))
  for (const snapshot of [path, pathToFileURL(path), pathToFileURL(path).href]) {
    const { port, loaded } = await start({ snapshot })
    expect(await client(port).hgetall('user')).toEqual({ name: 'Ada' })
    expect(loaded).toEqual({ keys: 1, expired: 1, notices: [] })
  }
})

test('the URL holds the password', async () => {
  const { url, port } = await start({ settings: { requirepass: 'p@ss/$& é' } })
  const redis = new Redis(url)
  onTestFinished(() => redis.disconnect())
  expect(await redis.dbsize()).toBe(0)
  await expect(
    client(port)
      .on('error', () => {})
      .dbsize(),
  ).rejects.toThrow('NOAUTH')
})

test.each([
  [6380, 'The options must be an object such as { port: 6380 }, not 6380.'],
  [{ maxmemory: '1gb' }, 'There is no option named maxmemory.'],
  [{ port: '6380' }, "port must be a whole number from 0 to 65535, not '6380'."],
  [{ port: 65536 }, 'port must be a whole number'],
  [{ host: '' }, "host must be an address, not ''."],
  [{ host: '0.0.0.0' }, 'Give it the setting requirepass.'],
  [{ ui: 'yes' }, 'ui must be true or false'],
  [{ settings: new Map() }, 'settings must be an object'],
  [{ settings: { requirepass: undefined } }, 'The setting requirepass must be a string or a number'],
  [{ settings: { colour: 'red' } }, 'There is no setting named colour'],
  [{ settings: { maxmemory: 'lots' } }, 'maxmemory: '],
  [{ snapshot: new URL('redis://localhost') }, 'snapshot must be a path or a file: URL'],
  [{ snapshot: 'missing.rdb' }, 'Cannot read missing.rdb: no such file or directory.'],
])('%j is refused', async (options, message) => {
  await expect(startServer(options)).rejects.toThrow(message)
})

test('a port that is taken is refused, and one that was closed can be had again', async () => {
  const { port, release } = await occupyPort()
  await expect(startServer({ port })).rejects.toThrow(`Port ${port} is already in use`)
  await release()
  const first = await startServer({ port })
  await first[Symbol.asyncDispose]()
  await expect(first.clock.now()).rejects.toThrow('The server has been closed.')
  expect((await start({ port })).port).toBe(port)
})

test('fake timers neither stop the server nor move its clock', async () => {
  const realTime = Date.now()
  vi.useFakeTimers({ now: 0 })
  onTestFinished(() => void vi.useRealTimers())
  const server = await startServer()
  const redis = client(server.port)
  expect(await redis.blpop('queue', 0.01)).toBeNull()
  await server.checkpoints.save('empty')
  await server.clock.advance(1)
  expect(await server.clock.now()).toBeGreaterThan(realTime)
  await server.close()
  vi.useRealTimers()
})

test('the window shows what was written before it opened, and who wrote it', async () => {
  const server = await start({ ui: true })
  await client(server.port, { connectionName: 'checkout' }).set('cart', 'full')
  expect(await (await fetch(server.uiUrl)).text()).toContain('<title>Keyglass')
  const { call, socket } = await attachWindow(server.uiUrl)
  expect(await call('store.status', {})).toMatchObject({ value: { port: { url: server.url } } })
  const filter = { key: null, pattern: new Uint8Array(), origin: 'app', client: '', command: '' }
  const history = await call('history.rows', {
    filter,
    range: { start: 0, count: 9 },
    end: null,
    anchor: null,
  })
  expect(history).toMatchObject({ value: { total: 1, rows: [{ origin: { name: 'checkout' } }] } })
  await Promise.all([once(socket, 'close'), server.close()])
  await expect(reach(Number(new URL(server.uiUrl).port))).rejects.toThrow('ECONNREFUSED')
})

test('without `ui`, nothing of the window is loaded', async () => {
  const folder = temporaryFolder()
  const filter = (path: string) => !/^(served-window|services|connections)-/.test(basename(path))
  cpSync(join(repositoryRoot, 'out/worker'), folder, { recursive: true, filter })
  const windowless = createRequire(import.meta.url)(join(folder, 'library.cjs'))
  const server = await windowless.startServer()
  onTestFinished(server.close)
  expect(await client(server.port).ping()).toBe('PONG')
  await expect(windowless.startServer({ ui: true })).rejects.toThrow('Cannot find module')
})

test('after close the process ends by itself, with clients waiting and a script stuck; it has printed and written nothing', async () => {
  const home = temporaryFolder()
  const script = `
    import { once } from 'node:events'
    import { connect } from 'node:net'
    import { startServer } from 'keyglass'
    await startServer({ snapshot: 'missing.rdb' }).catch(() => {})
    const servers = [await startServer({ ui: true }), await startServer({ settings: { 'busy-reply-threshold': 1 } })]
    async function leave({ port }, command) {
      const socket = connect(port, '127.0.0.1').on('error', () => {})
      socket.write('PING\\r\\n' + command + '\\r\\n')
      await once(socket, 'data')
    }
    for (const command of ['BLPOP queue 0', 'BLPOP queue 1000', 'SUBSCRIBE news', 'MONITOR'])
      for (const server of servers) await leave(server, command)
    await fetch(servers[0].uiUrl)
    // Lua cannot yield inside a comparator, so the servers' thread hears nothing more.
    const stuck = connect(servers[1].port, '127.0.0.1').on('error', () => {}).resume()
    stuck.write('EVAL "table.sort({1, 2}, function() while true do end end)" 0\\r\\n')
    const pause = () => new Promise((resolve) => setTimeout(resolve, 200, 'silent'))
    while ((await Promise.race([servers[0].clock.now(), pause()])) !== 'silent');
    await Promise.all(servers.map((server) => server.close()))`
  const env = { HOME: home, XDG_DATA_HOME: home, XDG_CONFIG_HOME: home, TMPDIR: home }
  expect(await runScript('module', script, env)).toEqual({ stdout: '', stderr: '' })
  expect(readdirSync(home)).toEqual([])
})

test('from CommonJS it answers a test that is blocked; its thread ends after the last server, and starts again', async () => {
  const script = `
    const assert = require('node:assert')
    const { execFileSync } = require('node:child_process')
    const { once } = require('node:events')
    const { startServer } = require('keyglass')
    async function useOnce() {
      const started = once(process, 'worker')
      const { port, close } = await startServer()
      const ping = \`const s = net.connect(\${port}, '127.0.0.1'); s.end('PING\\\\r\\\\n'); s.pipe(process.stdout)\`
      process.stdout.write(execFileSync(process.execPath, ['-e', ping]))
      await close()
      assert(!process.getActiveResourcesInfo().includes('MessagePort'))
      const [thread] = await started
      thread.ref()
      await once(thread, 'exit')
    }
    useOnce().then(useOnce)`
  expect((await runScript('commonjs', script)).stdout).toBe('+PONG\r\n+PONG\r\n')
})
