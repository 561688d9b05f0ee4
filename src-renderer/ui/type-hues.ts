import type { ShownType } from '../../src-main/api/common'

/** In OKLCH. */
export const typeHues: Record<ShownType, number> = {
  string: 300,
  list: 150,
  set: 75,
  zset: 340,
  hash: 255,
  stream: 195,
  json: 115,
  array: 225,
  vectorset: 275,
  module: 55,
}
