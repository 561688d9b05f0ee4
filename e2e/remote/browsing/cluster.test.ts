import { Cluster } from 'ioredis'
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { noFilter } from '../../../src-main/workbench/keys/key-filter'
import { hasPrograms } from '../../support/real-server'
import { startCluster } from '../../support/remote-servers'
import { open, unlocked } from '../sources'
import { browse, bytes } from './browser'
import { fill, inspect, tour } from './tour'

describe.runIf(hasPrograms('redis-server'))('browsing a cluster', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>
  let app: Cluster
  beforeAll(async () => {
    cluster = await startCluster()
    app = new Cluster([cluster.address], { redisOptions: { protocol: 2 } })
  })
  afterAll(() => (app.disconnect(), cluster.stop()))
  beforeEach(() => Promise.all(cluster.nodes.map(({ admin }) => admin.flushall())))

  test('every view sees one keyspace', async () => {
    // Each node takes the commands for its own keys, and redirects the rest.
    for (const { admin } of cluster.nodes) await fill(admin, 200)
    const browser = browse(await open(cluster))
    const { listed, combined, matches } = await tour(browser)
    expect([listed[0]!.length, combined.count, matches.length]).toEqual([8, 200, 1])
    expect(await inspect(browser)).toMatchObject({ keys: 8 })
  })

  test('a key is renamed and duplicated across slots with its expiry, and overwrites only when told to', async () => {
    const { ask } = browse(await unlocked(cluster))
    await Promise.all([app.set('a', 'one', 'EX', 900), app.set('b', 'two')])
    const expiry = await app.pexpiretime('a')
    const rename = (overwrite: boolean) => ask('key.rename', { key: 'a', to: bytes('b'), overwrite })
    await expect(rename(false)).rejects.toMatchObject({ code: 'exists' })
    expect([await app.get('a'), await app.get('b')]).toEqual(['one', 'two'])
    await rename(true)
    await ask('key.duplicate', { key: 'b', to: { db: 0, key: bytes('c') }, overwrite: false })
    expect([await app.get('a'), await app.get('b'), await app.get('c')]).toEqual([null, 'one', 'one'])
    expect([await app.pexpiretime('b'), await app.pexpiretime('c')]).toEqual([expiry, expiry])
  })

  test('a key that is written while it moves is kept', async () => {
    const source = await unlocked(cluster)
    const run = source.run.bind(source)
    vi.spyOn(source, 'run').mockImplementation(async (db, command) => {
      if (command[0] === 'RESTORE') await app.set('a', 'newer')
      return run(db, command)
    })
    await app.set('a', 'one')
    const renaming = browse(source).ask('key.rename', { key: 'a', to: bytes('b'), overwrite: false })
    await expect(renaming).rejects.toMatchObject({ code: 'conflict' })
    expect(await app.get('a')).toBe('newer')
  })

  test('a folder is moved and deleted, and what cannot span slots is refused', async () => {
    const { ask, plan, names } = browse(await unlocked(cluster))
    for (let n = 0; n < 20; n++) await app.sadd(`old:${n}`, n)
    await app.set('new:7', 'in the way')
    const moving = (await plan('old:')).plan
    await expect(ask('bulk.previewMove', { plan: moving, destination: { db: 1 } })).rejects.toThrow(
      'only db0',
    )
    const destination = { from: bytes('old:'), to: bytes('new:') }
    expect(await ask('bulk.previewMove', { plan: moving, destination })).toMatchObject({
      collisions: { count: 1 },
    })
    const action = { kind: 'move', destination, overwrite: false } as const
    expect(await ask('bulk.run', { plan: moving, action })).toEqual({
      done: 19,
      skipped: 1,
      left: 0,
      refusal: null,
    })

    const union = { key: 'new:1', type: 'set', operation: 'unite', agreed: null } as const
    const storing = ask('combine.store', { ...union, others: [bytes('new:2')], target: bytes('out') })
    await expect(storing).rejects.toThrow('different slots')
    await Promise.all([app.pfadd('a', 1), app.pfadd('b', 2)])
    await expect(ask('hyperloglog.merge', { key: 'a', sources: [bytes('b')] })).rejects.toThrow(
      'different slots',
    )

    const deleting = (await plan('new:', { ...noFilter, type: 'set' })).plan
    expect(await ask('bulk.run', { plan: deleting, action: { kind: 'delete' } })).toMatchObject({ done: 19 })
    expect(await names()).toEqual(['a', 'b', 'new:7', 'old:7'])
  })
})
