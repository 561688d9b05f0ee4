import fc from 'fast-check'
import { expect, test } from 'vitest'
import { distanceBetween, distanceWithin, tilesCovering, Vicinity } from './geo-area'
import { geohashText, positionOfScore, scoreOfPosition, scoreRangeOf } from './geohash'

const degrees = (max) =>
  fc.noBias(fc.integer({ min: -max * 1e6, max: max * 1e6 })).map((micro) => micro / 1e6)
const position = (maxLatitude) => fc.record({ longitude: degrees(179.5), latitude: degrees(maxLatitude) })

test('a position has the score, coordinates and geohash that Redis 8.8 gives it', () => {
  const score = scoreOfPosition({ longitude: 13.361389, latitude: 38.115556 })
  expect(score).toBe(3479099956230698)
  expect(positionOfScore(score)).toEqual({ longitude: 13.361389338970184, latitude: 38.1155563954963 })
  expect(geohashText(positionOfScore(score))).toBe('sqc8b49rny0')
})

test('a score keeps a position to within half a metre', () => {
  fc.assert(
    fc.property(position(85), (given) => {
      const kept = positionOfScore(scoreOfPosition(given))
      expect(distanceBetween(given, kept)).toBeLessThan(0.5)
      expect(scoreOfPosition(kept)).toBe(scoreOfPosition(given))
    }),
  )
})

test('a position inside a circle is in exactly one of the tiles that cover it', () => {
  fc.assert(
    fc.property(position(75), degrees(4), degrees(4), fc.nat(5), (centre, east, north, zoom) => {
      const longitude = ((centre.longitude + east / 10 ** zoom + 540) % 360) - 180
      const score = scoreOfPosition({ longitude, latitude: centre.latitude + north / 10 ** zoom })
      const reach = distanceBetween(centre, positionOfScore(score)) * 1.01
      const circle = { kind: 'circle', halfWidth: reach, halfHeight: reach, reach }
      expect(distanceWithin(circle, centre, positionOfScore(score))).toBeDefined()
      const ranges = tilesCovering(circle, centre).map(scoreRangeOf)
      expect(ranges.filter(({ min, max }) => score >= min && score < max)).toHaveLength(1)
    }),
    { numRuns: 2000 },
  )
})

test("a circle's vicinity takes in its very edge, also across a pole or the date line", () => {
  fc.assert(
    fc.property(position(85), position(85), fc.nat(8), (centre, far, zoom) => {
      const towards = (part) => centre[part] + (far[part] - centre[part]) / 10 ** zoom
      const edge = { longitude: towards('longitude'), latitude: towards('latitude') }
      const reach = distanceBetween(centre, edge)
      const circle = { kind: 'circle', halfWidth: reach, halfHeight: reach, reach }
      return !new Vicinity(circle, centre).excludes(edge)
    }),
    { numRuns: 2000 },
  )
})
