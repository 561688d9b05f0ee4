import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { noKeychain } from '../../src-main/workbench/connections/keychain'
import { Workbench } from '../../src-main/workbench/workbench'
import { temporaryFolder } from '../cli/support'
import { occupyPort } from '../support/keyglass-process'
import { hasPrograms } from '../support/real-server'
import { addUser, startSentinel, startStandalone, startTls, type TestServer } from '../support/remote-servers'
import { sshd, startSshServer } from '../support/ssh-server'

const patiently = { timeout: 60_000 }

const hexKeychain = {
  isAvailable: async () => true,
  encrypt: async (text) => Buffer.from(text).toString('hex'),
  decrypt: async (sealed) => Buffer.from(sealed, 'hex').toString(),
}

/** A workbench and one window, which notes all that it is told. */
async function start({ keychain = noKeychain, directory = temporaryFolder(), port = 0 } = {}) {
  const options = { bind: '127.0.0.1', port, portRequired: false, directory, load: null, settings: {} }
  const workbench = await Workbench.start(options, { keychain })
  let stopping
  const stop = () => (stopping ??= workbench.stop())
  onTestFinished(stop)
  const told = []
  const window = workbench.attach((_, payload) => told.push(payload))
  async function ask(name, input = {}) {
    const result = await workbench.call(name, input, window)
    told.push(result)
    return result
  }
  async function call(name, input = {}) {
    const result = await ask(name, input)
    expect(result.error).toBeUndefined()
    return result.value
  }
  async function settled(source) {
    const tab = async () => (await call('tabs.list')).find((each) => each.source === source)
    await expect.poll(async () => (await tab()).state, patiently).not.toBe('connecting')
    return tab()
  }
  const retry = async (source, answer) => (await call('server.retry', { source, ...answer }), settled(source))
  const saved = async () => (await call('connections.list')).connections
  const openSaved = async () => settled(await call('connections.openSaved', { id: (await saved())[0].id }))
  const open = async (draft, saves = false) => settled(await call('connections.open', { draft, saves }))
  const file = join(directory, 'connections.json')
  const everythingKept = () =>
    readdirSync(directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'))
      .join() + JSON.stringify(told)
  return { directory, file, stop, ask, call, settled, retry, saved, open, openSaved, everythingKept }
}

const draftOf = ({ address, secrets = {} }, more = {}) => ({
  name: 'staging',
  colour: 'green',
  address,
  typed: secrets,
  keeps: [],
  ...more,
})
const editOf = ({ id, name, colour, address, secrets }, more = {}) => ({
  id,
  name,
  colour,
  address,
  typed: {},
  keeps: secrets,
  ...more,
})

describe.runIf(hasPrograms('redis-server', 'openssl', sshd))('connections', () => {
  let server: TestServer
  let ada: Awaited<ReturnType<typeof addUser>>
  beforeAll(async () => {
    server = await startStandalone()
    ada = await addUser(server, 'ada', '+@all ~*')
    await server.admin.multi().mset('a', '1', 'b', '2').select(2).set('c', '3').select(0).exec()
  })
  afterAll(() => server.stop())

  test('a server opens locked, tells its figures, and is let go of with its tab', async () => {
    const { call, ask, open } = await start()
    const tab = await open(draftOf(ada))
    expect(tab).toMatchObject({ name: 'staging', isReadOnly: true, server: { product: 'Redis' } })
    const { source } = tab
    const figures = await call('server.figures', { source })
    expect(figures.keyCounts).toEqual([2, 0, 1])
    expect(figures.clients).toBeGreaterThan(1)

    await call('server.setReadOnly', { source, isReadOnly: false })
    expect(await open(draftOf(ada))).toMatchObject({ isReadOnly: true })
    for (const each of await call('tabs.list')) await call('tabs.close', each)
    await expect.poll(() => server.admin.client('LIST'), patiently).not.toContain('user=ada')
    expect((await ask('server.figures', { source })).error.code).toBe('unavailable')
  })

  test('a user who may not ask for INFO gets no figures, and no error', async () => {
    const { call, open } = await start()
    const { source } = await open(draftOf(await addUser(server, 'bo', '+@all -info ~*')))
    const none = { keyCounts: [], clients: null, commandsPerSecond: null, memoryBytes: null }
    expect(await call('server.figures', { source })).toEqual(none)
  })

  test('without a keychain a password is asked for each time, and is neither written nor told', async () => {
    const first = await start()
    const pasted = {
      url: ada.url,
      secrets: (await first.call('connections.readUrl', { url: ada.url })).secrets,
    }
    expect(await first.open(draftOf({ address: ada.address }, { pasted }), true)).toMatchObject({
      state: 'open',
    })
    await first.stop()

    const second = await start({ directory: first.directory })
    const { source, failure } = await second.openSaved()
    expect(failure).toMatchObject({ reason: 'secrets-not-kept', wants: ['password'] })
    const wrong = await second.retry(source, { typed: { password: 'wrong-s3cret' } })
    expect(wrong.failure).toMatchObject({ reason: 'wrong-password', wants: ['password'] })
    expect(await second.retry(source, { typed: ada.secrets, remembers: true })).toMatchObject({
      state: 'open',
    })
    expect(first.everythingKept() + second.everythingKept()).not.toContain('s3cret')
    expect(readFileSync(first.file, 'utf8')).not.toContain('sealed')
    if (process.platform !== 'win32') expect(statSync(first.file).mode & 0o777).toBe(0o600)
  })

  test('with a keychain it outlasts a restart, and a renaming and a sign-in while the keychain is locked', async () => {
    const first = await start({ keychain: hexKeychain })
    await first.call('connections.save', { draft: draftOf(ada) })
    await first.stop()
    const locked = await start({ directory: first.directory })
    await locked.call('connections.save', { draft: editOf((await locked.saved())[0], { name: 'live' }) })
    await locked.retry((await locked.openSaved()).source, { typed: ada.secrets, remembers: true })
    await locked.stop()

    const last = await start({ keychain: hexKeychain, directory: first.directory })
    expect(await last.saved()).toMatchObject([{ title: 'live', secrets: ['password'], secretsAre: 'saved' }])
    const tab = await last.openSaved()
    expect(tab.state).toBe('open')
    expect((await last.openSaved()).source).toBe(tab.source)
    expect(first.everythingKept() + last.everythingKept()).not.toContain('s3cret')
    await last.call('connections.delete', tab.connection)
    expect(JSON.parse(readFileSync(last.file, 'utf8'))).toEqual({ version: 1, connections: [] })
  })

  test('a password given at the prompt can replace the saved one', async () => {
    const { call, open, retry, openSaved } = await start({ keychain: hexKeychain })
    const { source } = await open(draftOf({ ...ada, secrets: { password: 'outdated' } }), true)
    await retry(source, { typed: ada.secrets, remembers: true })
    await call('tabs.close', { source })
    expect((await openSaved()).state).toBe('open')
  })

  test('a saved secret is not sent to a changed address, whether by the form or in the file', async () => {
    const other = await startStandalone()
    onTestFinished(other.stop)
    const { ask, call, saved, file, openSaved } = await start({ keychain: hexKeychain })
    await call('connections.save', { draft: draftOf(ada) })
    const [connection] = await saved()
    for (const change of [{ port: other.port }, { host: 'localhost' }]) {
      const draft = editOf(connection, { address: { ...ada.address, ...change } })
      for (const method of ['connections.test', 'connections.save', 'connections.open'])
        expect((await ask(method, { job: 'test', draft, saves: false })).error.code).toBe('conflict')
    }
    writeFileSync(file, readFileSync(file, 'utf8').replace(`"port": ${server.port}`, `"port": ${other.port}`))
    expect((await openSaved()).failure.reason).toBe('secrets-not-kept')
    expect(await other.admin.info('stats')).toContain('total_connections_received:1\r')
  })

  test('an open tab takes a new name, but not that of a connection which now leads elsewhere', async () => {
    const { call, open, saved, settled } = await start()
    const { source } = await open(draftOf(server), true)
    const [connection] = await saved()
    await call('connections.save', { draft: editOf(connection, { name: 'live' }) })
    const address = { ...server.address, host: 'localhost' }
    await call('connections.save', { draft: editOf(connection, { name: 'scratch', address }) })
    const tab = await settled(source)
    expect(tab.name).toBe('live')
    expect(tab.connection.id).not.toBe(connection.id)
  })

  test('changes that were opened without being saved do not pass for the saved connection', async () => {
    const { call, open, saved, openSaved } = await start()
    await call('connections.save', { draft: draftOf(server) })
    await open(editOf((await saved())[0], { address: { ...server.address, db: 5 } }))
    expect((await openSaved()).connection.address).toEqual(server.address)
  })

  test.each([
    ['{"version":1,"connections":[{"id"', 'is damaged'],
    ['{"version":1,"connections":[{"id":"a"}]}', 'is damaged'],
    ['{"version":2}', 'newer Keyglass'],
  ])('the file %s is left as it is, and servers still open', async (text, why) => {
    const { ask, call, open, file } = await start()
    writeFileSync(file, text)
    expect((await call('connections.list')).failure).toContain(why)
    expect((await ask('connections.save', { draft: draftOf(server) })).error.message).toContain(why)
    expect((await ask('connections.delete', { id: 'a' })).error.message).toContain(why)
    expect((await open(draftOf(server))).state).toBe('open')
    expect(readFileSync(file, 'utf8')).toBe(text)
  })

  test('connections that are saved at once are all kept', async () => {
    const { call, saved } = await start()
    const names = ['a', 'b', 'c', 'd']
    await Promise.all(names.map((name) => call('connections.save', { draft: draftOf(server, { name }) })))
    expect((await saved()).map(({ title }) => title)).toEqual(names)
  })

  test("a client certificate's key stays a secret, even in the certificate's field", async () => {
    const secure = await startTls({ wantsClientCertificate: true })
    onTestFinished(secure.stop)
    const { ask, call, open, everythingKept } = await start()
    expect(await call('connections.test', { job: 'test', draft: draftOf(secure) })).toHaveProperty('server')
    expect((await open(draftOf(secure), true)).state).toBe('open')
    const tls = { ...secure.address.tls, certificate: secure.client.certificate + secure.client.key }
    const draft = draftOf({ address: { ...secure.address, tls } })
    expect((await ask('connections.save', { draft })).error.message).toContain('must not hold a private key')
    expect(everythingKept()).not.toContain(secure.client.key.split('\n')[1])
  })

  test('an SSH host key is accepted once and then saved, and one that has changed is never accepted', async () => {
    const { ssh, secrets, stop } = await startSshServer()
    onTestFinished(stop)
    const { call, open, retry, openSaved } = await start({ keychain: hexKeychain })
    const through = (hostKey) =>
      draftOf({ address: { ...server.address, ssh: { ...ssh, hostKey } }, secrets })
    const { source, failure } = await open(through(undefined), true)
    expect(failure).toMatchObject({ reason: 'unknown-host-key', fingerprint: ssh.hostKey })
    expect((await retry(source, { hostKey: ssh.hostKey })).state).toBe('open')
    await call('tabs.close', { source })
    expect((await openSaved()).state).toBe('open')

    const changed = await open(through('SHA256:another'))
    expect((await retry(changed.source, { hostKey: ssh.hostKey })).failure.reason).toBe('changed-host-key')
  })

  test('a sentinel offers its masters, and the tab tells of a failover', async () => {
    const watched = await startSentinel('orders')
    onTestFinished(async () => void (await watched.stop()))
    const { open, retry, settled, saved } = await start()
    const { source, failure } = await open(draftOf(watched.sentinel), true)
    expect(failure.masters).toEqual(['orders'])
    expect((await retry(source, { master: 'orders' })).server.topology).toBe('sentinel')
    expect((await saved())[0].url).toBe(watched.url)
    await watched.failOver()
    await expect.poll(async () => (await settled(source)).lastChange?.change, patiently).toBe('failover')
  })

  test("what holds the store's port is offered only if it is a Redis server", async () => {
    const [stranger, guarded] = [await occupyPort(), await startStandalone(['--requirepass', 'x'])]
    onTestFinished(async () => void (await Promise.all([stranger.release(), guarded.stop()])))
    const found = async (port) => (await start({ port })).call('connections.findOnPort')
    expect(await found(server.port)).toEqual(server.address)
    expect(await found(guarded.port)).toEqual(guarded.address)
    expect(await found(stranger.port)).toBeNull()
    expect(await found(0)).toBeNull()
  })
})
