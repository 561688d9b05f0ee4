import { isOnMap, positionOfScore } from '../../../engine'
import { t } from '../../../language'
import type { Area, Located, Position } from '../../api/editors/geo'
import { Refusal } from '../refusal'
import { pairsOf, toItem } from './items'
import type { OpenKey } from './open-key'

/** Of members of ordinary length. */
const mostMatches = 5000

interface Matches {
  /** From the nearest on. */
  members: Located[]
  capped: boolean
}

export function locate(member: Buffer, score: Buffer | number | bigint): Located {
  // Redis spells infinity `inf`.
  const position = positionOfScore(Number(score.toString().replace('inf', 'Infinity')))
  return { member: toItem(member), score: score.toString(), ...position }
}

/** From a reply WITHSCORES. */
export function locateAll(flat: Buffer[]): Located[] {
  return pairsOf(flat).map(([member, score]) => locate(member, score))
}

export function coordinatesOf(position: Position): [string, string] {
  if (isOnMap(position)) return [String(position.longitude), String(position.latitude)]
  throw new Refusal(
    'invalid',
    t('A longitude is from -180 to 180, and a latitude from -85.05112878 to 85.05112878.'),
  )
}

/** The members in an area, which are kept for paging until the key changes. */
export async function matchesIn(key: OpenKey, area: Area, batch: number): Promise<Matches> {
  const kept = key.index('geosearch', JSON.stringify(area), () => ({
    version: NaN,
    members: [] as Located[],
  }))
  const limit = Math.min(mostMatches, 20 * batch)
  if (kept.version !== key.version) {
    const { version } = key
    const shape = area.shape === 'circle' ? ['BYRADIUS', area.radius] : ['BYBOX', area.width, area.height]
    // ANY stops at the limit. Without it, the store would sort every member in the area first.
    const found = await key.read<[Buffer, number | bigint][]>(
      'GEOSEARCH',
      ...['FROMLONLAT', ...coordinatesOf(area.centre), ...shape.map(String), 'm'],
      ...['ASC', 'COUNT', limit + 1, 'ANY', 'WITHHASH'],
    )
    Object.assign(kept, { version, members: found.map(([member, score]) => locate(member, score)) })
  }
  return { members: kept.members.slice(0, limit), capped: kept.members.length > limit }
}
