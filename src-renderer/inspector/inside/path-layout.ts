import type { SearchPath, TowerRow } from '../../../src-main/api/inside'

export const towerWidth = 22
export const levelHeight = 22
const columnWidth = 58
/** Where towers are left out. */
const gapWidth = 16
const margin = 30

interface DrawnTower {
  tower: TowerRow
  /** Of its middle. */
  x: number
  followsGap: boolean
}

interface DrawnLink {
  level: number
  span: number
  fromX: number
  toX: number
  /** A `refused` link leads too far, and `arrives` is the last step, to the member itself. */
  use: 'taken' | 'refused' | 'arrives' | 'unused'
}

/** Places the towers side by side, with each link whose both ends are among them. */
export function layOutPath({ rank, towers, steps }: SearchPath): {
  towers: DrawnTower[]
  links: DrawnLink[]
  width: number
} {
  let x = margin - columnWidth
  const drawn = towers.map((tower, nth) => {
    const followsGap = nth > 0 && tower.rank > towers[nth - 1]!.rank + 1
    return { tower, followsGap, x: (x += columnWidth + (followsGap ? gapWidth : 0)) }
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
  return { towers: drawn, links, width: x + margin }
}

/** The boxes that the search stands on: in each tower that it reaches, from where it lands down to where it leaves. */
export function isOnPath({ steps }: SearchPath, { rank }: TowerRow, level: number): boolean {
  const taken = steps.filter((step) => step.taken)
  const isReached = rank < 0 || taken.some(({ to }) => to === rank)
  return isReached && level >= (taken.find(({ from }) => from === rank)?.level ?? 0)
}
