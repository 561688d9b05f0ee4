import { geoContains } from 'd3-geo'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTestStore } from '../../../engine/testing/test-store'
import type { Area } from '../../../src-main/api/editors/geo'
import { gripOf, outlineOf, resizedTo } from './positions'

const degrees = (most: number) => fc.integer({ min: -most * 100, max: most * 100 }).map((n) => n / 100)
const centres = fc.record({ longitude: degrees(170), latitude: degrees(70) })
const metres = fc.integer({ min: 1, max: 999 }).map((n) => n * 1000)
const areas: fc.Arbitrary<Area> = fc.oneof(
  fc.record({ shape: fc.constant('circle' as const), centre: centres, radius: metres }),
  fc.record({ shape: fc.constant('box' as const), centre: centres, width: metres, height: metres }),
)
const scaled = (area: Area, by: number): Area =>
  area.shape === 'circle'
    ? { ...area, radius: area.radius * by }
    : { ...area, width: area.width * by, height: area.height * by }

test('the outline that is drawn holds what GEOSEARCH finds', () => {
  const { call } = createTestStore()
  fc.assert(
    fc.property(areas, degrees(1), degrees(1), (area, east, north) => {
      const { longitude, latitude } = area.centre
      const reach = (gripOf(area).latitude - latitude) * 1.2
      const point: [number, number] = [longitude + (east * reach) / 2, latitude + north * reach]
      call(['GEOADD', 'k', ...point, 'it'])
      const shape = area.shape === 'circle' ? ['BYRADIUS', area.radius] : ['BYBOX', area.width, area.height]
      const found = call(['GEOSEARCH', 'k', 'FROMLONLAT', longitude, latitude, ...shape, 'm']) as string[]
      expect(geoContains(outlineOf(scaled(area, found.length ? 1.01 : 0.99)), point)).toBe(found.length > 0)
    }),
  )
})

test('a grip that is not moved keeps the size', () => {
  fc.assert(fc.property(areas, (area) => void expect(resizedTo(area, gripOf(area), 'km')).toEqual(area)))
})
