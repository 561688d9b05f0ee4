import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises'
import { connect, type AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import ssh2 from 'ssh2'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import type { ConnectError } from '../../src-main/sources/remote'
import { startFaultyProxy } from '../support/faulty-proxy'
import { freePort } from '../support/keyglass-process'
import { hasPrograms } from '../support/real-server'
import {
  startCluster,
  startSentinel,
  startStandalone,
  startTls,
  until,
  type TestServer,
} from '../support/remote-servers'
import { sshd, startSshServer } from '../support/ssh-server'
import { failureOf, fill, linkNews, open, scanAll, texts, unlocked } from './sources'
import { windowOn } from './window'

describe.runIf(hasPrograms('redis-server', 'openssl', sshd))('an SSH tunnel', () => {
  let server: TestServer
  let jump: Awaited<ReturnType<typeof startSshServer>>
  let home: string
  let knownHosts: string
  beforeAll(async () => {
    ;[server, jump] = await Promise.all([startStandalone(), startSshServer({ passphrase: 'hunter2' })])
    home = await mkdtemp(join(tmpdir(), 'keyglass-home-'))
    knownHosts = join(home, '.ssh', 'known_hosts')
    await mkdir(join(home, '.ssh'))
  })
  afterAll(() => Promise.all([server.stop(), jump.stop(), rm(home, { recursive: true })]))
  beforeEach(() => {
    vi.stubEnv('HOME', home)
    return writeFile(knownHosts, '')
  })

  const through = ({ address }: Pick<TestServer, 'address'>, ssh = {}) => ({
    address: { ...address, ssh: { ...jump.ssh, ...ssh } },
    secrets: jump.secrets,
  })
  const otherKey = () => ssh2.utils.generateKeyPairSync('ecdsa', { bits: 256 })

  test('an unknown or changed host key stops it before any credential is sent', async () => {
    const unknown = through(server, { hostKey: undefined })
    await expect(open(unknown)).rejects.toMatchObject({
      reason: 'unknown-host-key',
      fingerprint: jump.ssh.hostKey,
    })
    expect(await failureOf(through(server, { hostKey: 'SHA256:other' }))).toMatch(/^changed-host-key/)
    const name = `[127.0.0.1]:${jump.ssh.port}`
    await writeFile(knownHosts, `${name} ${otherKey().public}\n`)
    expect(await failureOf(unknown)).toMatch(/^changed-host-key/)
    await writeFile(knownHosts, `@revoked * ${jump.publicHostKey}\n`)
    expect(await failureOf(through(server))).toMatch(/^changed-host-key/)
    expect(jump.log()).not.toMatch(/publickey|authenticating user/)
  })

  test('a key in known_hosts counts as accepted, hashed or not', async () => {
    await writeFile(knownHosts, `# ours\nother,[127.0.0.1]:${jump.ssh.port} ${jump.publicHostKey}\n`)
    await open(through(server, { hostKey: undefined }))
    execFileSync('ssh-keygen', ['-H', '-f', knownHosts], { stdio: 'ignore' })
    await open(through(server, { hostKey: undefined }))
  })

  test('each mistake has its own reason', async () => {
    const { sshKey } = jump.secrets
    expect(await failureOf({ ...through(server), secrets: { sshKey } })).toMatch(/^needs-ssh-passphrase/)
    expect(await failureOf({ ...through(server), secrets: { sshKey: otherKey().public } })).toMatch(
      /^ssh: .* private key/,
    )
    expect(await failureOf({ ...through(server), secrets: { sshKey: otherKey().private } })).toMatch(
      /^ssh-login/,
    )
    expect(await failureOf(through(server, { port: await freePort() }))).toMatch(/^refused/)
    expect(await failureOf(through({ address: { ...server.address, port: await freePort() } }))).toMatch(
      /^refused/,
    )
  })

  test('it carries large values and the console, opens no port, and is made again when lost', async () => {
    const proxy = await startFaultyProxy(jump.ssh.port)
    onTestFinished(proxy.stop)
    const listeners = () => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPServerWrap').length
    const before = listeners()
    const source = await unlocked(through(server, { port: proxy.port }))
    const value = Buffer.alloc(3_000_000, 'large\0')
    await source.run(1, ['SET', 'k', value])
    expect(listeners()).toBe(before)
    const news = linkNews(source)
    proxy.cut()
    expect(value.equals((await source.run(1, ['GET', 'k'])) as Buffer)).toBe(true)
    expect(news).toEqual(['reconnecting', 'open'])
    const { type, ask } = windowOn(source)
    const blocked = expect(type('BLPOP q 0')).rejects.toMatchObject({ code: 'cancelled' })
    await until(async () => String(await server.admin.client('LIST')).includes('flags=b'))
    await ask('console.interrupt')
    await blocked
  })

  test("it reaches a TLS port, a sentinel's master and every node of a cluster", async () => {
    const targets = await Promise.all([startTls(), startSentinel(), startCluster()])
    onTestFinished(() => Promise.all(targets.map((target) => target.stop())).then(() => undefined))
    for (const target of targets) {
      const source = await unlocked(through(target))
      expect(await fill(source, 50)).toEqual(await scanAll(source))
      // Whoever is at the other end of a server's connections, it is not this process.
      for (const node of source.nodes()) {
        const port = /\baddr=\S+:(\d+)/.exec(String(await node.run(0, ['CLIENT', 'INFO'])))![1]
        expect(ownSockets().some(({ localEndpoint }) => localEndpoint?.port === Number(port))).toBe(false)
      }
    }
  })

  // OpenSSH checks passwords against the machine's own accounts, so this server is ssh2's.
  test.each(['password', 'keyboard-interactive'] as const)('it logs in by %s', async (method) => {
    const jumpHost = new ssh2.Server({ hostKeys: [otherKey().private] }, (client) => {
      client.on('error', () => undefined)
      client.on('authentication', (context) => {
        const check = (password?: string) =>
          password === 'hunter2' ? context.accept() : context.reject([method])
        if (context.method !== method) context.reject([method])
        else if (context.method === 'password') check(context.password)
        else context.prompt([{ prompt: 'Password:', echo: false }], ([answer]) => check(answer))
      })
      client.on('tcpip', (accept) => {
        const channel = accept()
        channel.pipe(connect(server.port, '127.0.0.1').on('error', () => undefined)).pipe(channel)
      })
    }).listen(0, '127.0.0.1')
    await once(jumpHost, 'listening')
    onTestFinished(() => void jumpHost.close())
    const { port } = jumpHost.address() as AddressInfo
    const login = (hostKey: string | undefined, sshPassword: string) => ({
      ...through(server, { port, hostKey }),
      secrets: { sshPassword },
    })
    const { fingerprint } = (await open(login(undefined, 'hunter2')).catch(
      (error: unknown) => error,
    )) as ConnectError
    expect(await failureOf(login(fingerprint, 'hunter3'))).toMatch(/^ssh-login/)
    expect(texts(await (await open(login(fingerprint, 'hunter2'))).run(0, ['PING']))).toBe('PONG')
  })
})

function ownSockets() {
  return (process.report.getReport() as { libuv: { localEndpoint?: { port: number } }[] }).libuv
}
