import { setImmediate as yieldToApps } from 'node:timers/promises'
import { FULL_DEPTH, scoreRangeOf, tileAt } from '../../../../engine'
import type { Area, Bounds, Located, Scene } from '../../../api/editors/geo'
import type { OpenKey } from '../open-key'
import { locateAll } from './geo-members'
import { isInside } from './geo-search'

/** Up to this many members in view are drawn one by one. */
const mostMembers = 600
const mostTiles = 2048
/** Where among a cluster's members to look for its middle. */
const quantiles = [0.125, 0.375, 0.625, 0.875]
const runsInSlice = 64

/** The members of one tile, which are neighbours by rank. */
interface Run {
  first: number
  count: number
}

/**
 * What is within `bounds`. A tile of the geohash grid is a range of scores, so it is counted without being read,
 * and the work depends on the room on screen, not on the size of the set.
 */
export async function sceneIn(
  key: OpenKey,
  bounds: Bounds,
  across: number,
  area: Area | null,
): Promise<Scene> {
  const { batch } = await key.size()
  const runs = await runsIn(key, bounds, across)
  const isCrowded = runs.reduce((sum, { count }) => sum + count, 0) > Math.min(mostMembers, 4 * batch)
  const isCluster = ({ count }: Run): boolean => isCrowded && count > 1
  const isOutside = (member: Located): boolean => area !== null && !isInside(area, member)

  const scene: Scene = { members: [], clusters: [] }
  const ranksOf = (run: Run): number[][] =>
    isCluster(run)
      ? quantiles.map((share) => run.first + Math.floor(share * run.count)).map((rank) => [rank, rank])
      : [[run.first, run.first + run.count - 1]]
  const step = Math.min(runsInSlice, batch)
  let found: Buffer[][] = []
  for (const [nth, run] of runs.entries()) {
    if (nth % step === 0) {
      await yieldToApps()
      const ranges = runs.slice(nth, nth + step).flatMap(ranksOf)
      found = await key.readAll(ranges.map((ranks) => key.command('ZRANGE', ...ranks, 'WITHSCORES')))
    }
    const members = locateAll(found.splice(0, ranksOf(run).length).flat())
    const mean = (axis: 'longitude' | 'latitude'): number =>
      members.reduce((sum, member) => sum + member[axis], 0) / members.length
    if (!isCluster(run))
      scene.members.push(...members.map((one) => ({ ...one, outsideArea: isOutside(one) })))
    else if (members.length > 0)
      scene.clusters.push({ longitude: mean('longitude'), latitude: mean('latitude'), count: run.count })
  }
  return scene
}

async function runsIn(key: OpenKey, bounds: Bounds, across: number): Promise<Run[]> {
  const fitting = Math.floor(Math.log2((360 * across) / Math.max(bounds.east - bounds.west, 1e-9)))
  const ranges = scoreRangesIn(bounds, Math.max(1, Math.min(fitting, FULL_DEPTH)))
  const counts = await key.readAll<number[]>(
    ranges.flatMap(({ min, max }) => [
      key.command('ZCOUNT', '-inf', `(${min}`),
      key.command('ZCOUNT', String(min), `(${max}`),
    ]),
  )
  return ranges
    .map((_, nth) => ({ first: counts[2 * nth]!, count: counts[2 * nth + 1]! }))
    .filter(({ count }) => count > 0)
}

function scoreRangesIn(bounds: Bounds, depth: number): { min: number; max: number }[] {
  const within = (index: number): number => Math.max(0, Math.min(index, 2 ** depth))
  const low = tileAt({ longitude: bounds.west, latitude: bounds.south }, depth)
  const high = tileAt({ longitude: bounds.east, latitude: bounds.north }, depth)
  const [left, bottom] = [within(low.column), within(low.row)]
  const columns = Math.max(0, within(high.column) - left + 1)
  const length = columns * Math.max(0, within(high.row) - bottom + 1)
  if (length > mostTiles) return scoreRangesIn(bounds, depth - 1)
  return Array.from({ length }, (_, nth) =>
    scoreRangeOf({ column: left + (nth % columns), row: bottom + Math.floor(nth / columns), depth }),
  )
}
