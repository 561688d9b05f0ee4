import { z } from 'zod'
import { bytes, keyRef, type Page } from '../common'
import { takes } from '../method'
import { item, pageRequest, type Item } from './value'

/** In degrees. */
const position = z.object({ longitude: z.number(), latitude: z.number() })
export type Position = z.infer<typeof position>

const bounds = z.object({ west: z.number(), east: z.number(), south: z.number(), north: z.number() })
export type Bounds = z.infer<typeof bounds>

const metres = z.number().positive()
const area = z.discriminatedUnion('shape', [
  z.object({ shape: z.literal('circle'), centre: position, radius: metres }),
  z.object({ shape: z.literal('box'), centre: position, width: metres, height: metres }),
])
export type Area = z.infer<typeof area>

export interface Located extends Position {
  member: Item
  score: string
}

export interface GeoRow extends Located {
  geohash: string
  /** In metres from the centre of the search, if there is one. */
  distance: number | null
}

export interface GeoPage extends Page<GeoRow> {
  /** Of the whole set. */
  length: number
  /** Where an area holds too many: the nearest, or just some if they are too close together to tell apart. */
  listed: 'all' | 'nearest' | 'some'
}

/** Where there are too many members to draw, neighbours are counted together. */
export interface Scene {
  members: (Located & { outsideArea: boolean })[]
  clusters: (Position & { count: number })[]
}

export type GeoSurvey =
  /** `score` is one that no position has. */
  | { verdict: 'invalid'; score: string }
  /** All but `positions` are valid geohashes that more likely mean something else. */
  | { verdict: 'positions' | 'timestamps' | 'small'; bounds: Bounds }

export const geoMethods = {
  /** Judges by a sample of the members. */
  'geo.survey': takes(keyRef).returns<GeoSurvey>(),
  /** In the order of their geohashes, or those in `area` from the nearest on. */
  'geo.page': takes(pageRequest.extend({ area: area.nullable() })).returns<GeoPage>(),
  /** `across` is how many clusters have room side by side. */
  'geo.scene': takes(
    keyRef.extend({ bounds, across: z.number().min(1).max(64), area: area.nullable() }),
  ).returns<Scene>(),
  /** Null for no such member. `index` is its row, if it has one. */
  'geo.find': takes(keyRef.extend({ member: item, area: area.nullable() })).returns<
    (Located & { index: number | null }) | null
  >(),
  /** Null if one of the two has gone. */
  'geo.measure': takes(keyRef.extend({ from: item, to: item })).returns<{
    from: Position
    to: Position
    metres: number
  } | null>(),
  'geo.add': takes(keyRef.extend({ member: bytes, position, overwrite: z.boolean() })).returns<null>(),
  /** `seen` is the member's score. */
  'geo.move': takes(keyRef.extend({ member: item, seen: z.string(), position })).returns<null>(),
}
