/** In degrees. */
export interface Position {
  longitude: number
  latitude: number
}

/** One rectangle of a grid that halves the map `depth` times each way. Columns count east and rows north. */
export interface Tile {
  column: number
  row: number
  depth: number
}

export interface Bounds {
  west: number
  east: number
  south: number
  north: number
}

/** A score interleaves a column and a row of this many bits, which a double holds exactly. */
export const FULL_DEPTH = 26

const MAX_LONGITUDE = 180
/** Where the Web Mercator map ends. */
const MAX_LATITUDE = 85.05112878
/** A cell's share of the way from the map's middle to its edge. */
const CELL_SHARE = 2 / 2 ** FULL_DEPTH
const WORD = 2 ** 32
const ALPHABET = '0123456789bcdefghjkmnpqrstuvwxyz'

export function isOnMap({ longitude, latitude }: Position): boolean {
  return Math.abs(longitude) <= MAX_LONGITUDE && Math.abs(latitude) <= MAX_LATITUDE
}

/** As in Redis, the map's very east and north edges fall in a column and a row beyond the grid. */
export function tileAt({ longitude, latitude }: Position, depth: number, maxLatitude = MAX_LATITUDE): Tile {
  const index = (degrees: number, max: number): number =>
    Math.floor(((degrees + max) / (2 * max)) * (1 << depth))
  return { column: index(longitude, MAX_LONGITUDE), row: index(latitude, maxLatitude), depth }
}

export function boundsOf({ column, row, depth }: Tile): Bounds {
  return {
    west: edge(column, depth, MAX_LONGITUDE),
    east: edge(column + 1, depth, MAX_LONGITUDE),
    south: edge(row, depth, MAX_LATITUDE),
    north: edge(row + 1, depth, MAX_LATITUDE),
  }
}

/** The grid wraps around both ways. */
export function neighbourOf({ column, row, depth }: Tile, eastward: number, northward: number): Tile {
  const move = (index: number, by: number): number => (by === 0 ? index : (index + by) & ((1 << depth) - 1))
  return { column: move(column, eastward), row: move(row, northward), depth }
}

/** The scores of the positions in a tile, from `min` up to but not including `max`. */
export function scoreRangeOf(tile: Tile): { min: number; max: number } {
  const scoresPerTile = 4 ** (FULL_DEPTH - tile.depth)
  return { min: interleave(tile) * scoresPerTile, max: interleave(tile, 1) * scoresPerTile }
}

export function scoreOfPosition(position: Position): number {
  return interleave(tileAt(position, FULL_DEPTH))
}

/** The middle of the score's tile. Any score has a position, since ZADD can write to the same key. */
export function positionOfScore(score: number): Position {
  // What x86-64 makes of a double that is cast to an unsigned 64-bit integer.
  const bits = score >= 2 ** 64 ? 0 : Math.trunc(Math.max(score, -(2 ** 63)))
  const high = Math.floor(bits / WORD) | 0
  const low = bits | 0
  return {
    longitude: middle((evenBits(high >> 1) << 16) | evenBits(low >> 1), MAX_LONGITUDE),
    latitude: middle((evenBits(high) << 16) | evenBits(low), MAX_LATITUDE),
  }
}

/** The standard geohash, whose latitudes reach the poles. 52 bits fill ten letters; Redis adds a zero. */
export function geohashText(position: Position): string {
  const { column, row } = tileAt(position, FULL_DEPTH, 90)
  const bits = interleave({ column: column >>> 1, row: row >>> 1, depth: FULL_DEPTH - 1 })
  let text = ''
  for (let place = 9; place >= 0; place--) text += ALPHABET[Math.floor(bits / 32 ** place) % 32]!
  return `${text}0`
}

/** Where a column or a row starts, in degrees. Its index counts as an unsigned 32-bit integer. */
function edge(index: number, depth: number, max: number): number {
  return -max + ((index >>> 0) / (1 << depth)) * (2 * max)
}

function middle(index: number, max: number): number {
  // As `edge`, without its divisions: scaling by a power of two is exact.
  const size = max * CELL_SHARE
  return Math.min((-max + (index >>> 0) * size + (-max + ((index + 1) >>> 0) * size)) / 2, max)
}

/** `plus` is added before the sum is rounded, which happens beyond the grid's east edge. */
function interleave({ column, row }: Tile, plus = 0): number {
  const word = (shift: number): number => spreadBits(column >>> shift) * 2 + spreadBits(row >>> shift)
  return word(16) * WORD + (word(0) + plus)
}

/** Moves the low 16 bits to the even places. */
function spreadBits(bits: number): number {
  bits = ((bits & 0xff00) << 8) | (bits & 0xff)
  bits = (bits | (bits << 4)) & 0x0f0f0f0f
  bits = (bits | (bits << 2)) & 0x33333333
  return (bits | (bits << 1)) & 0x55555555
}

function evenBits(word: number): number {
  word &= 0x55555555
  word = (word | (word >>> 1)) & 0x33333333
  word = (word | (word >>> 2)) & 0x0f0f0f0f
  word = (word | (word >>> 4)) & 0x00ff00ff
  return (word | (word >>> 8)) & 0xffff
}
