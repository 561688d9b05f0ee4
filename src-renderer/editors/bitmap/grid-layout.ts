import { clamp } from '../../ui/clamp'
import { runsOf } from './bits'

/** The side of a bit's square, in pixels. */
export const zoomLevels = [3, 5, 9, 14, 22]
const mostBytes = 64

/** Where bits go on screen. A row holds whole bytes, with a gap after each. */
export class GridLayout {
  readonly byteWidth: number
  readonly columns: number
  readonly width: number

  constructor(
    readonly cell: number,
    room: number,
  ) {
    this.byteWidth = 8 * cell + Math.floor(cell / 4)
    const bytes = clamp(Math.floor(room / this.byteWidth), 1, mostBytes)
    this.columns = 8 * (bytes > 8 ? bytes - (bytes % 4) : bytes)
    this.width = (this.columns / 8) * this.byteWidth
  }

  leftOf(offset: number): number {
    const column = offset % this.columns
    return Math.floor(column / 8) * this.byteWidth + (column % 8) * this.cell
  }

  rowOf(offset: number): number {
    return Math.floor(offset / this.columns)
  }

  /** Null beside the grid, and in the gap between two bytes. */
  offsetAt(x: number, y: number): number | null {
    const bit = Math.floor((x % this.byteWidth) / this.cell)
    if (x < 0 || x >= this.width || y < 0 || bit > 7) return null
    return Math.floor(y / this.cell) * this.columns + Math.floor(x / this.byteWidth) * 8 + bit
  }

  /** An SVG path around the bits of some rows for which `holds` is true. The first row is at the top. */
  outline(firstRow: number, rows: number, holds: (offset: number) => boolean | undefined): string {
    return Array.from({ length: rows }, (_, nth) => {
      const start = (firstRow + nth) * this.columns
      return runsOf(start, start + this.columns, holds)
        .map(({ first, count }) => {
          const [left, right] = [this.leftOf(first), this.leftOf(first + count - 1) + this.cell]
          return `M${left} ${nth * this.cell}H${right}v${this.cell}H${left}z`
        })
        .join('')
    }).join('')
  }
}
