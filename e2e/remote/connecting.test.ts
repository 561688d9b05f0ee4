import { createPrivateKey } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type AddressInfo, type Socket } from 'node:net'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { parseServerUrl, RemoteSource } from '../../src-main/sources/remote'
import { networkFailure } from '../../src-main/sources/remote/connect-failures'
import { freePort } from '../support/keyglass-process'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, startTls, type TestServer } from '../support/remote-servers'
import { failureOf, open, texts, unlocked } from './sources'

const host = '127.0.0.1'
const secrets = { password: 'hunter2' }

/** Something else on the port. `received` is all that it was sent. */
async function impostor(onClient: (socket: Socket) => void) {
  const received: string[] = []
  const server = createServer((socket) => {
    onClient(socket.on('error', () => undefined).on('data', (chunk) => received.push(String(chunk))))
  }).listen(0, host)
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return { address: { host, port: (server.address() as AddressInfo).port, db: 0 }, secrets, received }
}

test('a closed port is named', async () => {
  const port = await freePort()
  expect(await failureOf({ address: { host, port, db: 0 } })).toMatch(
    `refused: Nothing is listening at ${host}:${port}.`,
  )
})

test.each([
  [
    'a web server',
    (socket: Socket) => socket.once('data', () => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')),
  ],
  ['a server that speaks first', (socket: Socket) => socket.write('SSH-2.0-OpenSSH\r\n')],
  ['a server that hangs up', (socket: Socket) => socket.destroy()],
])('%s is not Redis, and gets no password', async (_, onClient) => {
  const server = await impostor(onClient)
  expect(await failureOf(server)).toMatch(/^not-redis/)
  expect(server.received.join('')).not.toContain('hunter2')
})

test('a name that does not resolve is named', () => {
  const error = Object.assign(new Error('getaddrinfo'), { code: 'ENOTFOUND' })
  expect(networkFailure(error, { host: 'cache.test', port: 1 })).toMatchObject({
    reason: 'dns',
    message: expect.stringContaining('cache.test'),
  })
})

test('protected mode is explained', async () => {
  const server = await impostor((socket) => socket.end('-DENIED Redis is running in protected mode\r\n'))
  expect(await failureOf(server)).toMatch(/^denied: .* protected mode/)
})

test('a silent server times out, or the attempt is cancelled', async () => {
  let cancel = new AbortController()
  const server = await impostor(() => cancel.abort())
  expect(await failureOf(server, { connect: 100 })).toMatch(/^timeout/)
  cancel = new AbortController()
  await expect(RemoteSource.connect(server.address, {}, cancel.signal)).rejects.toMatchObject({
    reason: 'cancelled',
  })
})

describe.runIf(hasPrograms('redis-server'))('logging in', () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone()))
  afterAll(() => server.stop())

  test('a password that is not needed does no harm', async () => {
    expect(texts(await (await open({ ...server, secrets })).run(0, ['ACL', 'WHOAMI']))).toBe('default')
  })

  test('a plain port does not speak TLS', async () => {
    expect(
      await failureOf({ address: { ...server.address, tls: { verify: true } } }, { connect: 1000 }),
    ).toMatch(/^no-tls/)
  })

  test('each mistake has its own reason', async () => {
    const user = await addUser(server, 'ann', '+@all -select ~*')
    await server.admin.config('SET', 'requirepass', 'p@ss:w#rd/?')
    const url = server.url.replace('//', '//:p@ss:w#rd/?@')
    expect(texts(await (await open(parseServerUrl(url))).run(0, ['PING']))).toBe('PONG')
    expect(await failureOf(server)).toMatch(/^needs-password/)
    expect(await failureOf({ address: user.address })).toMatch(/^needs-password/)
    expect(await failureOf({ ...server, secrets })).toMatch(/^wrong-password/)
    expect(await failureOf({ ...user, secrets })).toMatch(/^wrong-password: .* the user ann\./)
    expect(await failureOf(parseServerUrl(`${url}/16`))).toMatch(/^no-such-db: .* no database 16\./)
    expect(await failureOf(parseServerUrl(`${user.url}/1`))).toMatch(/^no-such-db: .* not let this user/)
    await server.admin.config('SET', 'maxclients', 1)
    expect(await failureOf(user)).toMatch(/^denied: .* as many clients/)
  })
})

describe.runIf(hasPrograms('redis-server', 'openssl'))('TLS', () => {
  let server: Awaited<ReturnType<typeof startTls>>
  beforeAll(async () => void (server = await startTls({ wantsClientCertificate: true })))
  afterAll(() => server.stop())

  const login = (tls: object, address = {}) => ({
    address: { ...server.address, ...address, tls: { ...server.address.tls, ...tls } },
    secrets: server.secrets,
  })

  test('connects with a custom authority and a client certificate', async () => {
    const source = await unlocked(server)
    await source.transact(0, [Buffer.from('k')], async () => [['SET', 'k', 'v']])
    expect(await server.admin.get('k')).toBe('v')
  })

  test("verifies the server's authority and name, unless told not to", async () => {
    expect(await failureOf(parseServerUrl(server.url))).toMatch(/^bad-certificate: .* not trusted/)
    expect(await failureOf(login({}, { host }))).toMatch(/^bad-certificate: .* another name/)
    expect(await failureOf(login({ serverName: 'other.test' }))).toMatch(/^bad-certificate: .* another name/)
    await open(login({ serverName: 'localhost' }, { host }))
    await open(login({ ca: undefined, verify: false }, { host }))
  })

  test('says what is missing', async () => {
    expect(await failureOf({ address: { ...server.address, tls: undefined } })).toMatch(/^needs-tls/)
    expect(await failureOf({ ...login({ certificate: undefined }), secrets: {} })).toMatch(
      /^client-certificate: .* wants/,
    )
    expect(await failureOf({ address: server.address })).toMatch(/^client-certificate: .* private key/)
    expect(await failureOf(login({ certificate: server.address.tls.ca }))).toMatch(
      /^client-certificate: .* together/,
    )
    expect(await failureOf(login({ ca: 'ca.crt' }))).toMatch(/^bad-certificate: .* PEM/)
  })

  test('asks for the passphrase of an encrypted key', async () => {
    const options = { format: 'pem', type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'hunter2' } as const
    const tlsKey = createPrivateKey(server.client.key).export(options) as string
    expect(await failureOf({ ...server, secrets: { tlsKey } })).toMatch(/^needs-tls-passphrase/)
    await open({ ...server, secrets: { tlsKey, tlsKeyPassphrase: 'hunter2' } })
  })
})
