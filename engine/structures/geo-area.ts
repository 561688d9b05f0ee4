import { boundsOf, FULL_DEPTH, neighbourOf, tileAt, type Bounds, type Position, type Tile } from './geohash'

// Lengths are in metres, on a sphere of the radius that Redis uses.
const EARTH_RADIUS = 6372797.560856
const HALF_MAP_WIDTH = 20037726.37
const RADIANS_PER_DEGREE = Math.PI / 180
/** As a share and in metres: far more than rounding can take from a distance. */
const MARGIN = 1e-3

/** As steps east and north. Unsorted results come tile by tile, so this order shows in replies. */
const SEARCH_ORDER = [
  [0, 0],
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const

export interface Shape {
  kind: 'circle' | 'box'
  halfWidth: number
  halfHeight: number
  /** From the centre to the farthest point. */
  reach: number
}

/** By the haversine formula. */
export function distanceBetween(from: Position, to: Position): number {
  const across = Math.sin((radians(to.longitude) - radians(from.longitude)) / 2)
  if (across === 0) return distanceAlongMeridian(from, to)
  const fromLatitude = radians(from.latitude)
  const toLatitude = radians(to.latitude)
  const along = Math.sin((toLatitude - fromLatitude) / 2)
  const haversine = along * along + Math.cos(fromLatitude) * Math.cos(toLatitude) * across * across
  // Between antipodes, rounding can take it past one.
  return 2 * EARTH_RADIUS * Math.asin(Math.sqrt(Math.min(haversine, 1)))
}

/** The distance from the centre, or undefined for a position outside the shape. */
export function distanceWithin(shape: Shape, centre: Position, position: Position): number | undefined {
  if (shape.kind === 'circle') {
    const distance = distanceBetween(centre, position)
    return distance > shape.reach ? undefined : distance
  }
  const isOutside =
    distanceAlongMeridian(centre, position) > shape.halfHeight ||
    distanceBetween(position, { longitude: centre.longitude, latitude: position.latitude }) > shape.halfWidth
  return isOutside ? undefined : distanceBetween(centre, position)
}

/** Bounds around a shape. Most positions in a search's tiles are beyond them, and need no trigonometry. */
export class Vicinity {
  // In degrees from the centre, either way.
  private readonly north: number
  private readonly east: number

  constructor(
    shape: Shape,
    private readonly centre: Position,
  ) {
    const angle = (shape.reach * (1 + MARGIN) + MARGIN) / EARTH_RADIUS
    const latitude = radians(Math.abs(centre.latitude))
    const isBounded = shape.kind === 'circle' && latitude + angle < Math.PI / 2
    this.north = angle / RADIANS_PER_DEGREE
    this.east = isBounded ? Math.asin(Math.sin(angle) / Math.cos(latitude)) / RADIANS_PER_DEGREE : 180
  }

  excludes({ longitude, latitude }: Position): boolean {
    const east = Math.abs(longitude - this.centre.longitude)
    return (
      Math.abs(latitude - this.centre.latitude) > this.north || (east > this.east && 360 - east > this.east)
    )
  }
}

/** The centre's tile, at a depth that suits the shape, and those of its neighbours that the shape reaches. */
export function tilesCovering(shape: Shape, centre: Position): Tile[] {
  const wanted = boundsAround(shape, centre)
  let middle = tileAt(centre, depthFor(shape.reach, centre.latitude))
  if (middle.depth > 1 && !neighboursCover(middle, wanted)) middle = tileAt(centre, middle.depth - 1)

  // In a grid of two by two, the neighbours on opposite sides are the same tile.
  if (middle.depth === 1) {
    const steps = SEARCH_ORDER.filter(([east, north]) => east >= 0 && north >= 0)
    return steps.map(([east, north]) => neighbourOf(middle, east, north))
  }
  const own = boundsOf(middle)
  const isNeeded = (step: number, coversLow: boolean, coversHigh: boolean): boolean =>
    step === 0 || !(step < 0 ? coversLow : coversHigh)
  return SEARCH_ORDER.filter(
    ([east, north]) =>
      isNeeded(east, own.west < wanted.west, own.east > wanted.east) &&
      isNeeded(north, own.south < wanted.south, own.north > wanted.north),
  ).map(([east, north]) => neighbourOf(middle, east, north))
}

function depthFor(reach: number, latitude: number): number {
  if (reach === 0) return FULL_DEPTH
  let depth = -1
  for (; reach < HALF_MAP_WIDTH; reach *= 2) depth++
  // Tiles narrow towards the poles.
  if (Math.abs(latitude) > 66) depth--
  if (Math.abs(latitude) > 80) depth--
  return Math.min(Math.max(depth, 1), FULL_DEPTH)
}

function boundsAround({ halfWidth, halfHeight }: Shape, { longitude, latitude }: Position): Bounds {
  const up = halfHeight / EARTH_RADIUS / RADIANS_PER_DEGREE
  const poleward = latitude < 0 ? latitude - up : latitude + up
  const across = halfWidth / EARTH_RADIUS / Math.cos(radians(poleward)) / RADIANS_PER_DEGREE
  return { west: longitude - across, east: longitude + across, south: latitude - up, north: latitude + up }
}

function neighboursCover(middle: Tile, wanted: Bounds): boolean {
  const northEast = boundsOf(neighbourOf(middle, 1, 1))
  const southWest = boundsOf(neighbourOf(middle, -1, -1))
  return !(
    northEast.north < wanted.north ||
    northEast.east < wanted.east ||
    southWest.south > wanted.south ||
    southWest.west > wanted.west
  )
}

function distanceAlongMeridian(from: Position, to: Position): number {
  return EARTH_RADIUS * Math.abs(radians(to.latitude) - radians(from.latitude))
}

function radians(degrees: number): number {
  return degrees * RADIANS_PER_DEGREE
}
