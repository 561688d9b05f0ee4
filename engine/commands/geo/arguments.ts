import { CommandError } from '../../base/command-error'
import { formatFixed } from '../../base/double'
import type { Shape } from '../../structures/geo-area'
import { isOnMap, type Position } from '../../structures/geohash'
import type { Args } from '../args'

const unknownUnit = new CommandError('ERR unsupported unit provided. please use M, KM, FT, MI')
const notRadius = new CommandError('ERR need numeric radius')
const notWidth = new CommandError('ERR need numeric width')
const notHeight = new CommandError('ERR need numeric height')
const negativeRadius = new CommandError('ERR radius cannot be negative')
const negativeSide = new CommandError('ERR height or width cannot be negative')

export const UNIT = '<M | KM | FT | MI>'
const METRES_PER_UNIT = new Map([
  ['M', 1],
  ['KM', 1000],
  ['FT', 0.3048],
  ['MI', 1609.34],
])

/** A shape in metres, and the metres in the unit that it was given in. */
export interface Extent extends Shape {
  unit: number
}

export function parsePosition(args: Args, index: number): Position {
  const position = { longitude: args.double(index), latitude: args.double(index + 1) }
  if (isOnMap(position)) return position
  const pair = `${formatFixed(position.longitude, 6)},${formatFixed(position.latitude, 6)}`
  throw new CommandError(`ERR invalid longitude,latitude pair ${pair}`)
}

/** In metres. */
export function parseUnit(args: Args, index: number): number {
  const unit = METRES_PER_UNIT.get(args.keyword(index))
  if (unit === undefined) throw unknownUnit
  return unit
}

export function parseCircle(args: Args, index: number): Extent {
  const radius = args.double(index, notRadius)
  if (radius < 0) throw negativeRadius
  const unit = parseUnit(args, index + 1)
  const reach = radius * unit
  return { kind: 'circle', halfWidth: reach, halfHeight: reach, reach, unit }
}

export function parseBox(args: Args, index: number): Extent {
  const [width, height] = [args.double(index, notWidth), args.double(index + 1, notHeight)]
  if (width < 0 || height < 0) throw negativeSide
  const unit = parseUnit(args, index + 2)
  const reach = (Math.sqrt(width * width + height * height) / 2) * unit
  return { kind: 'box', halfWidth: (width / 2) * unit, halfHeight: (height / 2) * unit, reach, unit }
}
