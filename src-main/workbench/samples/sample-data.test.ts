import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { Engine } from '../../../engine'
import { EmbeddedSource } from '../../sources/embedded-source'
import { loadSampleData } from './sample-data'

function emptySource() {
  const engine = new Engine()
  onTestFinished(() => engine.close())
  return new EmbeddedSource(engine)
}

test('a database that holds a key is left as it is', async () => {
  const source = emptySource()
  await source.run(0, ['SET', 'mine', '1'])
  await expect(loadSampleData(source, Date.now())).rejects.toMatchObject({ code: 'refused' })
  expect(await source.run(0, ['DBSIZE'])).toBe(1)
})

test('of two loads at once, one is refused, and the other counts its keys', async () => {
  const source = emptySource()
  const [first, second] = await Promise.allSettled([0, 1].map(() => loadSampleData(source, Date.now())))
  expect(first).toMatchObject({ status: 'fulfilled', value: { keys: await source.run(0, ['DBSIZE']) } })
  expect(second).toMatchObject({ reason: { code: 'refused' } })
})

test('every key belongs to one use, and holds what that use promises', async () => {
  const source = emptySource()
  const { names } = await loadSampleData(source, new Date(2031, 1, 3, 12).getTime())
  const run = (...command: (string | number)[]) => source.run(0, command)
  expect(Object.values(names).flat().sort()).toEqual(
    ((await run('KEYS', '*')) as Buffer[]).map(String).sort(),
  )

  expect(names.signIns[0]).toBe('signin:2031:ada')
  expect([
    await run('GETBIT', 'signin:2031:ada', 33),
    await run('BITPOS', 'signin:2031:ada', 1, 34, -1, 'BIT'),
  ]).toEqual([1, -1])
  const layout = ['GET', 'u8', 0, 'GET', 'i16', 8, 'GET', 'u32', 24]
  expect(await run('BITFIELD_RO', 'player:stats:chiyo', ...layout)).toEqual([4, -150, 2835])
  expect(await run('PFCOUNT', names.visitors[0]!)).toBeGreaterThan(170)
  expect(Number(await run('GEODIST', 'shops', 'Lisbon', 'Madrid', 'KM'))).toBeCloseTo(503, -1)
  expect(JSON.parse(gunzipSync((await run('GET', names.cache[0]!)) as Buffer).toString())).toHaveLength(8)
  expect(await run('PTTL', names.lock[0]!)).toBeGreaterThan(0)
})
