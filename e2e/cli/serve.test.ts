import { expect, test } from 'vitest'
import { version } from '../../package.json'
import { freePort, occupyPort } from '../support/keyglass-process'
import { attachWindow, client, keyglass } from './support'

test.each(['SIGINT', 'SIGTERM'])('the store serves apps until %s, then ends cleanly', async (signal) => {
  const serve = keyglass('serve --memory --port 0')
  const redis = client(await serve.storePort())
  await redis.set('greeting', 'hello')
  expect(await redis.get('greeting')).toBe('hello')
  expect(await serve.stop(signal)).toBe(0)
  expect(serve.stdout).toMatch(/^Store: redis:\/\/127\.0\.0\.1:\d+\n$/)
  expect(serve.stderr).toBe('')
})

test('a setting on the command line reaches the store', async () => {
  const redis = client(await keyglass('serve --memory --port 0 --hash-max-listpack-entries 7').storePort(), {
    protocol: 2,
  })
  expect(await redis.config('GET', 'hash-max-listpack-entries')).toEqual(['hash-max-listpack-entries', '7'])
})

test('with --requirepass, only a client that knows the password is served', async () => {
  const port = await keyglass('serve --memory --port 0 --requirepass secret').storePort()
  expect(await client(port, { password: 'secret' }).ping()).toBe('PONG')
  await expect(client(port, { protocol: 2, enableReadyCheck: false }).get('a')).rejects.toThrow('NOAUTH')
})

// 192.0.2.1 is reserved for documentation: even a broken guard could not listen there.
test.each([
  ['--no-such-setting 1', 'no-such-setting'],
  ['--hash-max-listpack-entries many', 'hash-max-listpack-entries'],
  ['--bind 192.0.2.1', '--requirepass'],
  ['--bind 192.0.2.1 --requirepass=', '--requirepass'],
])('serve %s fails in one line that names the cause', async (flags, cause) => {
  const serve = keyglass(`serve --memory --port 0 ${flags}`)
  expect(await serve.exited).toBe(1)
  expect(serve.stderr).toMatch(new RegExp(`^keyglass: .*${cause}.*\n$`))
})

test('serve exits when its port is taken, and names a free one', async ({ onTestFinished }) => {
  const { port, release } = await occupyPort()
  onTestFinished(release)
  const serve = keyglass(`serve --memory --port ${port} --ui --ui-port 0`)
  expect(await serve.exited).toBe(1)
  expect(serve.stderr).toMatch(
    new RegExp(`^keyglass: Port ${port} is already in use.* Try --port \\d+\\.\n$`),
  )
})

test("serve exits when the page's port is taken", async ({ onTestFinished }) => {
  const { port, release } = await occupyPort()
  onTestFinished(release)
  const serve = keyglass(`serve --memory --port 0 --ui --ui-port ${port}`)
  expect(await serve.exited).toBe(1)
  expect(serve.stderr).toContain(`port ${port}: it is already in use`)
})

test('the window opens though the port is taken, and moves the store to the one it is offered', async ({
  onTestFinished,
}) => {
  const taken = await occupyPort()
  onTestFinished(taken.release)
  const { call } = await attachWindow(
    await keyglass(`--web --memory --port ${taken.port} --ui-port 0`).pageUrl(),
  )
  const { port: failed } = (await call('store.status', {})).value
  expect(failed).toMatchObject({
    state: 'failed',
    port: taken.port,
    message: expect.stringContaining('in use'),
  })

  const { value: moved } = await call('store.listen', { port: failed.freePort })
  expect(moved).toMatchObject({ state: 'listening', url: `redis://127.0.0.1:${failed.freePort}` })
  expect((await call('store.listen', { port: taken.port })).value.state).toBe('failed')
  expect((await call('store.status', {})).value.port).toEqual(moved)
  expect(await client(failed.freePort).ping()).toBe('PONG')
})

test("a window hears of an app's writes without asking", async () => {
  const port = await freePort()
  const { events } = await attachWindow(
    await keyglass(`serve --memory --port ${port} --ui --ui-port 0`).pageUrl(),
  )
  await client(port, { db: 3 }).mset('a', 1, 'b', 2)
  const lastStatus = () => events.findLast(({ name }) => name === 'store.status')?.payload
  await expect.poll(() => lastStatus()?.keyCounts[3], { timeout: 30_000 }).toBe(2)
  expect(lastStatus().clients).toBe(1)
})

test('--version prints the version alone', async () => {
  const run = keyglass('--version')
  expect([await run.exited, run.stdout]).toEqual([0, `${version}\n`])
})
