import { setTimeout as wait, setImmediate as yieldToApps } from 'node:timers/promises'
import { distanceBetween, distanceWithin, type Shape } from '../../../../engine'
import { t } from '../../../../language'
import type { Area, GeoPage, Located, Position } from '../../../api/editors/geo'
import { orOlder } from '../../browsing/abilities'
import { Effort } from '../../pacing/effort'
import { Refusal } from '../../refusal'
import type { OpenKey, Size } from '../open-key'
import { coordinatesOf, locate } from './geo-members'

/** Of members of ordinary length. */
const mostMatches = 2000
const mostNarrowings = 20
/** A search may look at every member, so in a set this long that keeps changing, repeats rest in between. */
const rationedFrom = 10_000

interface Matches {
  /** From the nearest on. */
  members: Located[]
  listed: GeoPage['listed']
}

export function isInside(area: Area, position: Position): boolean {
  return distanceWithin(shapeOf(area), area.centre, position) !== undefined
}

/** The members in an area, which are kept for paging until the key changes. */
export async function matchesIn(key: OpenKey, area: Area, { length, batch }: Size): Promise<Matches> {
  const kept = key.index('geosearch', JSON.stringify(area), () => ({
    last: null as (Matches & { version: number; effort: Effort }) | null,
  }))
  // Not every write to a server is heard of.
  if (kept.last?.version === key.heardVersion && (!key.source.server || kept.last.effort.rest > 0))
    return kept.last
  if (kept.last && length > rationedFrom) await wait(kept.last.effort.rest)
  const [version, effort] = [key.heardVersion, new Effort()]
  const limit = Math.min(mostMatches, 8 * batch)
  const matches = await effort.spend(() =>
    orOlder(
      key.source,
      'GEOSEARCH',
      () => search(key, area, limit),
      () => searchByRadius(key, area, limit),
    ),
  )
  kept.last = { ...matches, version, effort }
  return matches
}

/**
 * For the nearest of many, GEOSEARCH would sort them all, and hold up the store. So it is always told to stop at
 * `limit`, and a circle is narrowed until it does not have to.
 */
async function search(key: OpenKey, area: Area, limit: number): Promise<Matches> {
  const any = await searchUpTo(key, area, limit + 1)
  if (any.length <= limit) return { members: any, listed: 'all' }
  const { centre } = area
  let nearest: Located[] = []
  let [low, high] = [0, distanceBetween(centre, any[limit]!)]
  for (let round = 0; round < mostNarrowings && nearest.length < limit / 5; round++) {
    await yieldToApps()
    const radius = (low + high) / 2
    const found = await searchUpTo(key, { shape: 'circle', centre, radius }, limit + 1)
    if (found.length > limit) high = radius
    else [low, nearest] = [radius, found]
  }
  const members = nearest.filter((member) => isInside(area, member))
  return members.length > 0
    ? { members, listed: 'nearest' }
    : { members: any.slice(0, limit), listed: 'some' }
}

/** GEORADIUS cannot be told to stop early, so it is only for a set that is short enough to sort. */
async function searchByRadius(key: OpenKey, area: Area, limit: number): Promise<Matches> {
  if (key.length > rationedFrom) {
    const reason = key.source.lacks?.('GEOSEARCH') ?? ''
    throw new Refusal(
      'refused',
      t('{reason} Without it, only a set of up to 10,000 members can be searched.', { reason }),
    )
  }
  const radius = area.shape === 'circle' ? area.radius : (area.width + area.height) / 2
  const found = await key.read<[Buffer, number | bigint][]>(
    'GEORADIUS_RO',
    ...[...coordinatesOf(area.centre), radius, 'm', 'ASC', 'COUNT', rationedFrom, 'WITHHASH'],
  )
  const members = found.map(([member, score]) => locate(member, score)).filter((one) => isInside(area, one))
  return { members: members.slice(0, limit), listed: members.length > limit ? 'nearest' : 'all' }
}

async function searchUpTo(key: OpenKey, area: Area, count: number): Promise<Located[]> {
  const shape = area.shape === 'circle' ? ['BYRADIUS', area.radius] : ['BYBOX', area.width, area.height]
  const found = await key.read<[Buffer, number | bigint][]>(
    'GEOSEARCH',
    ...['FROMLONLAT', ...coordinatesOf(area.centre), ...shape, 'm'],
    ...['ASC', 'COUNT', count, 'ANY', 'WITHHASH'],
  )
  return found.map(([member, score]) => locate(member, score))
}

function shapeOf(area: Area): Shape {
  if (area.shape === 'circle')
    return { kind: 'circle', halfWidth: area.radius, halfHeight: area.radius, reach: area.radius }
  const [halfWidth, halfHeight] = [area.width / 2, area.height / 2]
  return { kind: 'box', halfWidth, halfHeight, reach: Math.hypot(halfWidth, halfHeight) }
}
