import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy'
import type { FolderEntry } from '../../src-main/api/memory'

export interface Tile {
  entry: FolderEntry
  left: number
  top: number
  width: number
  height: number
}

/** Fills a rectangle, with an area for each entry in proportion to its memory. */
export function layOutTiles(entries: FolderEntry[], width: number, height: number, gap: number): Tile[] {
  const folder = hierarchy<FolderEntry | null>(null, (entry) => (entry ? null : entries))
  const layOut = treemap<FolderEntry | null>()
    .tile(treemapSquarify.ratio(1.3))
    .size([width, height])
    .paddingInner(gap)
    .round(true)
  const { children = [] } = layOut(folder.sum((entry) => entry?.memoryBytes ?? 0))
  return children
    .map(({ data, x0, y0, x1, y1 }) => ({ entry: data!, left: x0, top: y0, width: x1 - x0, height: y1 - y0 }))
    .filter((tile) => tile.width > 0 && tile.height > 0)
}

/** The tile across the edge that an arrow key points at: of those that touch it, the one that shares most of it. */
export function neighbourOf(tiles: Tile[], from: Tile, key: string): Tile | undefined {
  const [start, size, side, sideSize] =
    key === 'ArrowLeft' || key === 'ArrowRight'
      ? (['left', 'width', 'top', 'height'] as const)
      : (['top', 'height', 'left', 'width'] as const)
  const isForward = key === 'ArrowRight' || key === 'ArrowDown'
  const distance = (tile: Tile): number =>
    isForward ? tile[start] - from[start] - from[size] : from[start] - tile[start] - tile[size]
  const shared = (tile: Tile): number =>
    Math.min(tile[side] + tile[sideSize], from[side] + from[sideSize]) - Math.max(tile[side], from[side])
  return tiles
    .filter((tile) => distance(tile) >= 0 && shared(tile) > 0)
    .sort((a, b) => distance(a) - distance(b) || shared(b) - shared(a))[0]
}
