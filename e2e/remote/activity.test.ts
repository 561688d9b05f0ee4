import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import type { RemoteSource } from '../../src-main/sources/remote'
import { activityHandlers } from '../../src-main/workbench/activity'
import { createTestWindow } from '../../src-main/workbench/testing/test-window'
import { hasPrograms } from '../support/real-server'
import { addUser, startCluster, startStandalone, until, type TestServer } from '../support/remote-servers'
import { open, unlocked } from './sources'

const everything = {
  node: null,
  range: { start: 0, count: 50 },
  filter: '',
  onlyBlocked: false,
  slowestFirst: false,
}

function pageOn(source: RemoteSource) {
  const { sources, ask } = createTestWindow(activityHandlers)
  sources.add('server', source)
  return (name: string, input = {}) => ask(name, { source: 'server', ...everything, ...input })
}

describe.runIf(hasPrograms('redis-server'))("a server's activity", () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone(['--slowlog-log-slower-than', '0'])))
  afterAll(() => server.stop())

  test('our own connections are left out, and only an unlocked source kills or resets', async () => {
    const source = await open(server)
    const ask = pageOn(source)
    const worker = server.admin.duplicate({ connectionName: 'worker', retryStrategy: null })
    const popped = worker.blpop('jobs', 0).catch((error: Error) => error.message)
    await until(async () => /blocked_clients:1/.test(await server.admin.info('clients')))
    const { rows } = await ask('clients.rows')
    expect(rows).toMatchObject([
      { name: '' },
      { name: 'worker', flags: 'b', lastCommand: 'blpop', wait: null },
    ])
    for (const name of ['clients.kill', 'clients.unblock', 'slowLog.reset'])
      await expect(ask(name, rows[1])).rejects.toThrow('read-only')
    source.setReadOnly(false)
    await ask('clients.kill', rows[1])
    expect(await popped).toBe('Connection is closed.')
  })

  test('a password stays out of the slow log', async () => {
    await server.admin.config('SET', 'masterauth', 'hunter2')
    const { rows, thresholds } = await pageOn(await open(server))('slowLog.rows')
    expect(thresholds).toEqual(['0'])
    expect(rows.map(({ command }) => command)).toContain('config SET masterauth (redacted)')
  })

  test('hot keys take MONITOR for as long as they are counted', async () => {
    const ask = pageOn(await open(server))
    const isMonitored = async () => /flags=O/.test(String(await server.admin.client('LIST')))
    expect(await isMonitored()).toBe(false)
    await ask('hotKeys.listen', { listens: true })
    await server.admin.multi().incr('a b').incr('a b').get('c').exec()
    await until(async () => (await ask('hotKeys.read')).read.total > 0)
    const { write } = await ask('hotKeys.read')
    expect(write.keys).toMatchObject([{ count: 2, name: { head: new TextEncoder().encode('a b') } }])
    await ask('hotKeys.listen', { listens: false })
    await until(async () => !(await isMonitored()))
  })

  test('a forbidden command takes away its own section only', async () => {
    const ask = pageOn(await open(await addUser(server, 'limited', '+@all -client|list -config -monitor ~*')))
    await expect(ask('clients.rows')).rejects.toThrow('CLIENT LIST')
    await expect(ask('hotKeys.listen', { listens: true })).rejects.toThrow('MONITOR')
    expect(await ask('slowLog.rows')).toMatchObject({ thresholds: [], total: expect.any(Number) })
  })

  test("a cluster's primaries are shown together, or one at a time", async () => {
    const cluster = await startCluster(['--slowlog-log-slower-than', '0'])
    onTestFinished(() => cluster.stop())
    const ask = pageOn(await unlocked(cluster))
    await until(async () => (await ask('activity.readings')).readings.length > 0)
    const { nodes, readings } = await ask('activity.readings')
    const apart = await Promise.all(nodes.map((node) => ask('activity.readings', { node })))
    expect(nodes).toHaveLength(3)
    expect(readings[0].memoryBytes).toBe(apart.reduce((sum, each) => sum + each.readings[0].memoryBytes, 0))
    expect((await ask('clients.rows')).rows.map(({ node }) => node).sort()).toEqual(nodes)

    const [first, second] = cluster.nodes
    for (const { admin } of cluster.nodes) await admin.config('SET', 'slowlog-log-slower-than', -1)
    await ask('slowLog.reset', { node: `127.0.0.1:${first.port}` })
    expect(await first.admin.slowlog('LEN')).toBe(0)
    expect(await second.admin.slowlog('LEN')).toBeGreaterThan(0)
  })
})
