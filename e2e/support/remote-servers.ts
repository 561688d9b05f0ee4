import { setTimeout as sleep } from 'node:timers/promises'
import { Redis, type RedisOptions } from 'ioredis'
import type { ServerAddress, ServerSecrets } from '../../src-main/api/server-address'
import { makeCertificates } from './certificates'
import { freePort } from './keyglass-process'
import { reference, startRealServer, type RealServer } from './real-server'

/** A server that a test has started. Check `hasPrograms('redis-server')` first. */
export interface TestServer extends RealServer {
  address: ServerAddress
  secrets: ServerSecrets
  url: string
  /** A client with every right, for setting up and checking. */
  admin: Redis
}

const host = '127.0.0.1'
const debian = ['redis-server']

export async function until(isTrue: () => unknown) {
  for (const deadline = Date.now() + 60_000; !(await isTrue()); await sleep(25))
    if (Date.now() > deadline) throw new Error(`Never true: ${String(isTrue)}`)
}

function withAdmin(server: RealServer, options: RedisOptions = {}): TestServer {
  const { port } = server
  const admin = new Redis({ host, port, protocol: 2, ...options }).on('error', () => undefined)
  const stop = () => {
    admin.disconnect()
    return server.stop()
  }
  return {
    ...server,
    address: { host, port, db: 0 },
    secrets: {},
    url: `redis://${host}:${port}`,
    admin,
    stop,
  }
}

/** Debian's redis-server. A `port` starts it where another has been. */
export async function startStandalone(settings: string[] = [], port = 0) {
  return withAdmin(await startRealServer(debian, settings, { port }))
}

/** Redis 8.8 or Valkey 9.1. Check `hasReference()` first. */
export async function startNewest(program: 'redis-server' | 'valkey-server', settings: string[] = []) {
  return withAdmin(await startRealServer([reference!, program], settings))
}

/** Adds a user with these ACL rules, such as `+@read ~*`, and returns how to connect as that user. */
export async function addUser(server: TestServer, username: string, rules: string) {
  const password = `${username}-s3cret`
  await server.admin.call('ACL', 'SETUSER', username, 'reset', 'on', `>${password}`, ...rules.split(' '))
  const url = server.url.replace('//', `//${username}:${password}@`)
  return { address: { ...server.address, username }, secrets: { password }, url }
}

/** Speaks only TLS, with a certificate for `localhost` from an authority of its own. Needs `openssl`. */
export async function startTls({ wantsClientCertificate = false } = {}) {
  const certificates = await makeCertificates()
  const { ca, client, pathOf } = certificates
  const port = await freePort()
  const settings = {
    port: '0',
    'tls-port': String(port),
    'tls-cert-file': pathOf('server.crt'),
    'tls-key-file': pathOf('server.key'),
    'tls-ca-cert-file': pathOf('ca.crt'),
    'tls-auth-clients': wantsClientCertificate ? 'yes' : 'no',
  }
  const words = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value])
  const started = await startRealServer(debian, words, { port }).finally(certificates.remove)
  const server = withAdmin(started, {
    tls: { ca, servername: 'localhost', cert: client.certificate, key: client.key },
  })
  const tls = { ca, verify: true, ...(wantsClientCertificate && { certificate: client.certificate }) }
  return {
    ...server,
    address: { host: 'localhost', port, db: 0, tls },
    secrets: wantsClientCertificate ? { tlsKey: client.key } : {},
    url: `rediss://localhost:${port}`,
    client,
  }
}

/** A master, its replica and one sentinel. */
export async function startSentinel(name = 'mymaster') {
  const quickSync = ['--repl-diskless-sync-delay', '0']
  const master = await startStandalone(quickSync)
  const replica = await startStandalone([...quickSync, '--replicaof', host, String(master.port)])
  await until(async () => (await replica.admin.info('replication')).includes('master_link_status:up'))
  const configuration = `sentinel monitor ${name} ${host} ${master.port} 1\n`
  const sentinel = withAdmin(await startRealServer(debian, ['--sentinel'], { configuration }))
  return {
    master,
    replica,
    sentinel,
    address: { ...sentinel.address, sentinel: { name, others: [] } } satisfies ServerAddress,
    secrets: {},
    url: `redis+sentinel://${host}:${sentinel.port}/${name}`,
    /** Resolves once the sentinel names the replica as the master. */
    async failOver() {
      await until(() => sentinel.admin.call('SENTINEL', 'FAILOVER', name).catch(() => false))
      await until(async () => {
        const [, port] = (await sentinel.admin.call('SENTINEL', 'GET-MASTER-ADDR-BY-NAME', name)) as string[]
        return Number(port) === replica.port
      })
    },
    stop: () => Promise.all([sentinel, replica, master].map((server) => server.stop())),
  }
}

/** Three primaries, which share the slots as redis-cli would share them. */
export async function startCluster(settings: string[] = []) {
  const servers: (TestServer & { id: string; busPort: number })[] = []
  async function addNode() {
    const busPort = await freePort()
    const clustered = ['--cluster-enabled', 'yes', '--cluster-port', String(busPort)]
    const server = await startStandalone([...clustered, '--repl-diskless-sync-delay', '0', ...settings])
    const node = { ...server, busPort, id: await server.admin.cluster('MYID') }
    // A replica's stays 0, so that it takes a new one when it takes over.
    if (servers.length < 3) await node.admin.call('CLUSTER', 'SET-CONFIG-EPOCH', servers.length + 1)
    for (const other of servers) await node.admin.call('CLUSTER', 'MEET', host, other.port, other.busPort)
    servers.push(node)
    return node
  }
  const allSay = (pattern: RegExp, question: 'INFO' | 'NODES') =>
    until(async () => {
      const reports = await Promise.all(servers.map(({ admin }) => admin.call('CLUSTER', question)))
      return reports.every((report) => pattern.test(String(report)))
    })

  const nodes = [await addNode(), await addNode(), await addNode()] as const
  const bounds = [0, 5461, 10_923, 16_384]
  for (const [at, { admin }] of nodes.entries())
    await admin.call('CLUSTER', 'ADDSLOTSRANGE', bounds[at]!, bounds[at + 1]! - 1)
  await allSay(/cluster_state:ok/, 'INFO')
  type Node = (typeof nodes)[number]

  /** The key's slot, and the primary that has it now. */
  async function locate(key: string) {
    const slot = await nodes[0].admin.cluster('KEYSLOT', key)
    const ranges = await nodes[0].admin.cluster('SLOTS')
    const [, , owner] = ranges.find(([first, last]) => first <= slot && slot <= last)!
    return { slot, owner: servers.find(({ port }) => port === owner![1])! }
  }

  return {
    nodes,
    address: nodes[0].address,
    secrets: {},
    url: nodes[0].url,
    locate,
    /** Starts to move the key's slot. Keys go over with `migrate`, and the rest of them with `finish`. */
    async startMove(key: string, target: Node) {
      const { slot, owner } = await locate(key)
      await target.admin.cluster('SETSLOT', slot, 'IMPORTING', owner.id)
      await owner.admin.cluster('SETSLOT', slot, 'MIGRATING', target.id)
      const migrate = (...keys: string[]) =>
        owner.admin.call('MIGRATE', host, target.port, '', 0, 60_000, 'KEYS', ...keys)
      const finish = async () => {
        const keys = await owner.admin.cluster('GETKEYSINSLOT', slot, 1_000_000)
        if (keys.length > 0) await migrate(...keys)
        for (const { admin } of new Set([target, owner, ...nodes]))
          await admin.cluster('SETSLOT', slot, 'NODE', target.id)
      }
      return { migrate, finish }
    },
    /** Gives the primary a replica, which then takes its place. */
    async failOver(primary: Node) {
      const replica = await addNode()
      await until(() => replica.admin.cluster('REPLICATE', primary.id).catch(() => false))
      await until(async () => (await replica.admin.info('replication')).includes('master_link_status:up'))
      await allSay(new RegExp(`^${replica.id} .* connected`, 'm'), 'NODES')
      await replica.admin.cluster('FAILOVER', 'TAKEOVER')
      await allSay(new RegExp(`^${replica.id} .* connected \\d`, 'm'), 'NODES')
      return replica
    },
    stop: () => Promise.all(servers.map((server) => server.stop())),
  }
}
