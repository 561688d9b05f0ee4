import { readFileSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone } from '../support/remote-servers'
import { attachWindow, keyglass } from './support'

test.runIf(hasPrograms('redis-server'))('URLs become tabs, and their passwords show nowhere', async () => {
  const server = await startStandalone()
  onTestFinished(server.stop)
  const { url } = await addUser(server, 'ada', '+@all ~*')
  const urls = [`${url}/2`, url.replace('s3cret', 's3cret-wrong'), `${url}/s3cret`]
  const serve = keyglass(`serve --port 0 --memory --ui --ui-port 0 --open ${urls.join(' --open ')}`)
  const { call, events } = await attachWindow(await serve.pageUrl())
  const tabs = async () => (await call('tabs.list', {})).value
  await expect.poll(tabs, { timeout: 60_000 }).toMatchObject([
    {
      name: `127.0.0.1:${server.port}`,
      state: 'open',
      isReadOnly: true,
      connection: { address: { db: 2 } },
    },
    { failure: { reason: 'wrong-password' } },
    { failure: { reason: 'bad-url', message: expect.stringContaining('database must be a number') } },
  ])
  const commandLine = process.platform === 'linux' ? readFileSync(`/proc/${serve.pid}/cmdline`, 'utf8') : ''
  const told = JSON.stringify([await tabs(), events])
  expect(await serve.stop()).toBe(0)
  expect(commandLine + told + serve.stdout + serve.stderr).not.toContain('s3cret')
})
