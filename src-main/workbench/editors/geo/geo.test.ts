import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Area } from '../../../api/editors/geo'
import { bytes, createBench, firstRows, item, numbered, textOf } from '../testing/bench'

const world = { west: -180, east: 180, south: -85.06, north: 85.06 }

function benchInSicily() {
  const bench = createBench()
  bench.app('GEOADD k 13.361389 38.115556 Palermo 15.087269 37.502669 Catania 12.758489 38.788135 edge')
  return bench
}

test('rows, searches and distances agree with the GEO commands', async () => {
  const { app, ask } = benchInSicily()
  for (const row of (await ask('geo.page', { range: firstRows, area: null })).rows) {
    const name = textOf(row.member)
    expect([row.geohash]).toEqual(app(['GEOHASH', 'k', name]))
    expect([row.longitude, row.latitude]).toEqual((app(['GEOPOS', 'k', name]) as string[][])[0]!.map(Number))
  }
  const centre = { longitude: 15, latitude: 37 }
  const found = async (area: Area) =>
    (await ask('geo.page', { range: firstRows, area })).rows.map(
      (row) => `${textOf(row.member)} ${row.distance!.toFixed(0)}`,
    )
  expect(await found({ shape: 'circle', centre, radius: 200e3 })).toEqual(['Catania 56441', 'Palermo 190442'])
  expect(await found({ shape: 'box', centre, width: 400e3, height: 400e3 })).toHaveLength(3)
  const measured = await ask('geo.measure', { from: item('Palermo'), to: item('Catania') })
  expect(measured!.metres.toFixed(4)).toBe(app('GEODIST k Palermo Catania'))
})

test('a search follows the key, and tells where a member is in it', async () => {
  const { app, ask } = benchInSicily()
  const area: Area = { shape: 'circle', centre: { longitude: 15, latitude: 37 }, radius: 100e3 }
  const indexOf = async (name: string) => (await ask('geo.find', { member: item(name), area }))?.index
  expect([await indexOf('Catania'), await indexOf('Palermo'), await indexOf('Rome')]).toEqual([
    0,
    null,
    undefined,
  ])
  app('GEOADD k 15 37 Palermo')
  expect([await indexOf('Catania'), await indexOf('Palermo')]).toEqual([1, 0])
})

test('a move names where the member was, and adding asks before it moves one', async () => {
  const { app, ask, outcome } = benchInSicily()
  app('PEXPIRE k 5000')
  const member = item('Palermo')
  const { score: seen } = (await ask('geo.find', { member, area: null }))!
  const position = { longitude: 1, latitude: 2 }
  expect(await outcome('geo.move', { member, seen, position: { longitude: 1, latitude: 86 } })).toBe(
    'invalid',
  )
  expect(await outcome('geo.add', { member: bytes('Palermo'), position, overwrite: false })).toBe('exists')
  expect(await outcome('geo.move', { member, seen, position })).toBe('ok')
  expect(await outcome('geo.move', { member, seen, position: { longitude: 3, latitude: 4 } })).toBe(
    'conflict',
  )
  expect([app('GEOSEARCH k FROMLONLAT 1 2 BYRADIUS 1 m'), app('PTTL k')]).toEqual([['Palermo'], 5000])
})

test('a scene has every member that is in view, up to the edges of the map', async () => {
  const { app, ask } = createBench()
  const positions = fc.record({
    longitude: fc.double({ min: -180, max: 180, noNaN: true }),
    latitude: fc.double({ min: -85.05112878, max: 85.05112878, noNaN: true }),
  })
  await fc.assert(
    fc.asyncProperty(positions, fc.integer({ min: -12, max: 8 }), async ({ longitude, latitude }, power) => {
      app(['GEOADD', 'k', longitude.toFixed(8), latitude.toFixed(8), 'here'])
      const reach = 2 ** power
      const bounds = {
        west: longitude - reach,
        east: longitude + reach,
        south: latitude - reach,
        north: latitude + reach,
      }
      expect((await ask('geo.scene', { bounds, across: 8, area: null })).members).toHaveLength(1)
      expect((await ask('geo.survey', {})).verdict).not.toBe('invalid')
    }),
  )
})

test('a crowd is counted exactly in clusters, and a search in it lists the nearest', async () => {
  const { ask, fill, app } = createBench()
  for (let row = 0; row < 100; row++)
    app([
      'GEOADD',
      'k',
      ...Array.from({ length: 200 }, (_, n) => [n - 99.5, row - 49.5, `${row}/${n}`]).flat(),
    ])
  const { members, clusters } = await ask('geo.scene', { bounds: world, across: 12, area: null })
  expect(clusters.length).toBeLessThan(100)
  expect(clusters.reduce((sum, { count }) => sum + count, members.length)).toBe(20_000)
  const area: Area = { shape: 'circle', centre: { longitude: 0.1, latitude: 0.23 }, radius: 2e7 }
  const page = await ask('geo.page', { range: firstRows, area })
  expect(page).toMatchObject({ length: 20_000, listed: 'nearest' })
  expect(page.total).toBeLessThanOrEqual(2000)
  const nearest = app('GEOSEARCH k FROMLONLAT 0.1 0.23 BYRADIUS 20000 km ASC COUNT 100')
  expect(page.rows.map(({ member }) => textOf(member))).toEqual(nearest)
  fill('ZADD', ['inf', 'stray'])
  expect(await ask('geo.survey', {})).toEqual({ verdict: 'invalid', score: 'inf' })
})

test('of too many members in one spot, a search lists some', async () => {
  const { ask, fill } = createBench()
  fill(
    'ZADD',
    numbered('m', 2500).flatMap((name) => ['3479099956230698', name]),
  )
  const area: Area = { shape: 'circle', centre: { longitude: 13, latitude: 38 }, radius: 1e5 }
  expect(await ask('geo.page', { range: firstRows, area })).toMatchObject({ total: 2000, listed: 'some' })
})
