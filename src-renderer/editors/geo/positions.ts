import { geoCircle, geoDistance, geoInterpolate, type GeoPermissibleObjects } from 'd3-geo'
import type { Area, Position } from '../../../src-main/api/editors/geo'
import { clamp } from '../../ui/clamp'
import { earthRadius, metresIn, type Unit } from './distances'

export type Point = [x: number, y: number]

/** Where Web Mercator ends, and with it what Redis can store. */
export const mostLatitude = 85.05112878
const metresInDegree = (earthRadius * Math.PI) / 180
const boxSteps = 32

export function pairOf({ longitude, latitude }: Position): Point {
  return [longitude, latitude]
}

/** The nearest position that can be stored, to a tenth of a metre. */
export function positionNear([longitude, latitude]: Point): Position {
  const rounded = (degrees: number, most: number): number => clamp(Number(degrees.toFixed(6)), -most, most)
  return { longitude: rounded(longitude, 180), latitude: rounded(latitude, 85.051128) }
}

export function formatDegrees(degrees: number): string {
  return degrees.toFixed(6)
}

/** Null unless both are decimal numbers. The workbench checks their range. */
export function parsePosition(longitude: string, latitude: string): Position | null {
  const areNumbers = [longitude, latitude].every((text) => /^[+-]?(\d+\.?\d*|\.\d+)$/.test(text.trim()))
  return areNumbers ? { longitude: Number(longitude), latitude: Number(latitude) } : null
}

export function metresBetween(from: Position, to: Position): number {
  return earthRadius * geoDistance(pairOf(from), pairOf(to))
}

export function midpointOf(from: Position, to: Position): Position {
  return positionNear(geoInterpolate(pairOf(from), pairOf(to))(0.5))
}

/** Redis measures a box's width at each member's own latitude, so its sides spread towards the poles. */
function degreesAcross(metres: number, latitude: number): number {
  const sine = Math.sin(Math.min(metres / earthRadius, Math.PI) / 2) / Math.cos((latitude * Math.PI) / 180)
  return (360 / Math.PI) * Math.asin(Math.min(1, sine))
}

function latitudeAbove({ latitude }: Position, metres: number): number {
  return clamp(latitude + metres / metresInDegree, -mostLatitude, mostLatitude)
}

/** What GEOSEARCH takes in. */
export function outlineOf(area: Area): GeoPermissibleObjects {
  const { centre } = area
  if (area.shape === 'circle')
    return geoCircle()
      .center(pairOf(centre))
      .radius(Math.min(179.9, area.radius / metresInDegree))
      .precision(2)()
  // Clockwise from the south-west, and in steps, since d3 joins points by great circles.
  const [south, north] = [latitudeAbove(centre, -area.height / 2), latitudeAbove(centre, area.height / 2)]
  const pointAt = (east: number, up: number): Point => {
    const latitude = south + (north - south) * up
    return [
      centre.longitude + (2 * east - 1) * Math.min(179.9, degreesAcross(area.width / 2, latitude)),
      latitude,
    ]
  }
  const shares = Array.from({ length: boxSteps }, (_, step) => step / boxSteps)
  const ring = [
    ...shares.map((share) => pointAt(0, share)),
    ...shares.map((share) => pointAt(share, 1)),
    ...shares.map((share) => pointAt(1, 1 - share)),
    ...shares.map((share) => pointAt(1 - share, 0)),
    pointAt(0, 0),
  ]
  return { type: 'Polygon', coordinates: [ring] }
}

/** Where an area is grabbed to resize it: a circle's top, a box's upper right corner. */
export function gripOf(area: Area): Position {
  const { centre } = area
  if (area.shape === 'circle') return { ...centre, latitude: latitudeAbove(centre, area.radius) }
  const latitude = latitudeAbove(centre, area.height / 2)
  return { longitude: centre.longitude + degreesAcross(area.width / 2, latitude), latitude }
}

/** Its size is rounded to three digits of `unit`. */
export function resizedTo(area: Area, grip: Position, unit: Unit): Area {
  const rounded = (metres: number): number =>
    Number((Math.max(1, metres) / metresIn[unit]).toPrecision(3)) * metresIn[unit]
  if (area.shape === 'circle') return { ...area, radius: rounded(metresBetween(area.centre, grip)) }
  const corner = { longitude: area.centre.longitude, latitude: grip.latitude }
  return {
    ...area,
    width: rounded(2 * metresBetween(corner, grip)),
    height: rounded(2 * metresBetween(area.centre, corner)),
  }
}
