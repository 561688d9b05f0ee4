import type { SearchPath, TowerRow } from '../../../src-main/api/inside'
import { excerptToText } from '../../ui/bytes'

export const towerWidth = 22
export const levelHeight = 22
const narrowestColumn = 58
const characterWidth = 6.4
const namePadding = 6
/** Names of about ten characters stay whole even where the picture has to scroll. */
const leastShare = 72
/** Where towers are left out. */
const gapWidth = 16

interface DrawnTower {
  tower: TowerRow
  /** Of its middle. */
  x: number
  /** Of the mark for the towers that are left out before it. */
  gapX: number | null
}

interface DrawnLink {
  level: number
  span: number
  fromX: number
  toX: number
  /** A `refused` link leads too far, and `arrives` is the last step, to the member itself. */
  use: 'taken' | 'refused' | 'arrives' | 'unused'
}

/** Places the towers as far apart as their names need and `room` allows, with each link whose both ends are among them. */
export function layOutPath(
  { rank, towers, steps }: SearchPath,
  room: number,
): {
  towers: DrawnTower[]
  links: DrawnLink[]
  width: number
  /** How many characters of a name fit. */
  nameLength: number
} {
  const followsGap = towers.map((tower, nth) => nth > 0 && tower.rank > towers[nth - 1]!.rank + 1)
  const share = Math.floor((room - followsGap.filter(Boolean).length * gapWidth) / towers.length)
  const longestName = Math.max(...towers.map(({ member }) => excerptToText(member).length))
  const needed = Math.ceil(longestName * characterWidth) + namePadding
  const columnWidth = Math.max(narrowestColumn, Math.min(needed, Math.max(share, leastShare)))
  let x = -columnWidth / 2
  const drawn = towers.map((tower, nth) => {
    const step = columnWidth + (followsGap[nth] ? gapWidth : 0)
    x += step
    return { tower, x, gapX: followsGap[nth] ? x - step / 2 : null }
  })
  const xOf = new Map(drawn.map(({ tower, x }) => [tower.rank, x]))
  const links = drawn.flatMap(({ tower, x: fromX }) =>
    tower.spans.flatMap((span, level): DrawnLink[] => {
      const toX = span === null ? undefined : xOf.get(tower.rank + span)
      if (span === null || toX === undefined) return []
      const step = steps.find((each) => each.from === tower.rank && each.level === level)
      const arrives = level === 0 && tower.rank === rank - 1
      const use = arrives ? 'arrives' : step ? (step.taken ? 'taken' : 'refused') : 'unused'
      return [{ level, span, fromX, toX, use }]
    }),
  )
  const nameLength = Math.floor((columnWidth - namePadding) / characterWidth)
  return { towers: drawn, links, width: x + columnWidth / 2, nameLength }
}

/** The boxes that the search stands on: in each tower that it reaches, from where it lands down to where it leaves. */
export function isOnPath({ steps }: SearchPath, { rank }: TowerRow, level: number): boolean {
  const taken = steps.filter((step) => step.taken)
  const isReached = rank < 0 || taken.some(({ to }) => to === rank)
  return isReached && level >= (taken.find(({ from }) => from === rank)?.level ?? 0)
}
