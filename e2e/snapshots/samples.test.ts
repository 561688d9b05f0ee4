import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { jsonOfPayload, openSnapshot } from '../../engine'
import { loadSnapshot } from '../../engine/persistence/testing/load'
import { plain } from '../../engine/testing/plain-reply'
import { createTestStore } from '../../engine/testing/test-store'
import { reference } from '../support/real-server'
import { contentsOf } from '../support/server-contents'
import { exportToFile, useRealServer } from './support'

const folder = process.env.KEYGLASS_SNAPSHOTS
const SHOP_KEYS = 1161

function samples() {
  if (!folder) return []
  const [, ...rows] = readFileSync(join(folder, 'public/INDEX.tsv'), 'utf8').trim().split('\n')
  const indexed = rows.map((row) => {
    const [file, , , , keys, redis, , holds] = row.split('\t')
    return {
      file: `public/${file}`,
      keys: Number(keys),
      loadsInRedis: redis === 'loads',
      needsModule: holds!.includes('module[7]'),
    }
  })
  return [
    ...indexed,
    { file: 'made/shop-redis-7.0.rdb', keys: SHOP_KEYS, loadsInRedis: true },
    { file: 'made/shop-redis-8.8.rdb', keys: SHOP_KEYS, loadsInRedis: true },
    { file: 'made/shop-valkey-9.1.rdb', keys: SHOP_KEYS, loadsInRedis: false },
    { file: 'made/array-and-vectors-redis-8.8.rdb', keys: 4, loadsInRedis: true },
  ]
}

async function load(file: string) {
  const store = createTestStore()
  store.clock.time = Date.now()
  return { store, ...(await loadSnapshot(store.engine.keyspace, join(folder!, file), { mode: 'merge' })) }
}

describe.skipIf(!folder)('snapshots from real servers', () => {
  const redis = useRealServer()

  test.each(samples())('$file has its $keys keys', async ({ file, keys }) => {
    const report = await load(file)
    expect(report.keys + report.expired).toBe(keys)
  })

  test.each(samples())('$file opens with all of its $keys keys', async ({ file, keys }) => {
    const { engine } = await openSnapshot(join(folder!, file))
    const client = engine.connect()
    const listed = engine.keyspace.databases.flatMap(({ index }) => {
      client.call(['SELECT', index])
      return plain(client.call(['KEYS', '*']))
    })
    expect(listed).toHaveLength(keys)
  })

  test.each([
    ['redis-rdb-tools/redis_40_with_module.rdb', 'foo', '{"name":"bb","counts":4}'],
    ['upstash-rdb/module-aux.rdb', 'doc', '{"a":2}'],
  ])('the RedisJSON value of %s reads as JSON', async (file, key, json) => {
    const { store } = await load(`public/${file}`)
    expect(jsonOfPayload(Buffer.from(store.call(['DUMP', key]), 'latin1'))).toBe(json)
  })

  test.skipIf(!reference).each(samples().filter(({ needsModule }) => !needsModule))(
    '$file is the same in Redis 8.8',
    async ({ file, loadsInRedis }) => {
      const { store } = await load(file)
      const port = await store.listen()
      if (loadsInRedis) {
        await redis.load(join(folder!, file))
        expect(await contentsOf(port, { encodings: true })).toEqual(await redis.contents({ encodings: true }))
      }
      await redis.load((await exportToFile(store.engine)).path)
      expect(await redis.contents()).toEqual(await contentsOf(port))
    },
  )
})
