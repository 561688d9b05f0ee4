export interface Mark {
  x: number
  y: number
  text: string
}

interface Box {
  left: number
  right: number
  y: number
}

const characterWidth = 6.7
const lineHeight = 13
const markRadius = 4
/** From a mark's middle to its label. */
export const labelGap = 8

/** From the selected member's middle up to its label's. */
export const selectedLabelRise = 18

/** Characters of East Asian scripts are about twice as wide. */
function widthOf(text: string): number {
  return characterWidth * text.replace(/[\u2e80-\uffff]/g, '..').length
}

/**
 * On which side each mark's label has room, or null. Earlier marks go first, and no label hides a mark or one of
 * the texts that are already centred on a point.
 */
export function placeLabels(
  marks: Mark[],
  texts: Mark[],
  mapWidth: number,
  most: number,
): ('left' | 'right' | null)[] {
  const around = ({ x, y }: Mark, reach: number): Box => ({ left: x - reach, right: x + reach, y })
  const taken = [
    ...marks.map((mark) => around(mark, markRadius)),
    ...texts.map((mark) => around(mark, widthOf(mark.text) / 2 + labelGap)),
  ]
  const limit = taken.length + most
  const isFree = ({ left, right, y }: Box): boolean =>
    left >= 0 &&
    right <= mapWidth &&
    !taken.some((box) => box.left < right && box.right > left && Math.abs(box.y - y) < lineHeight)
  return marks.map(({ x, y, text }) => {
    if (taken.length >= limit) return null
    const width = widthOf(text)
    const boxes = {
      right: { left: x + labelGap, right: x + labelGap + width, y },
      left: { left: x - labelGap - width, right: x - labelGap, y },
    }
    const side = (['right', 'left'] as const).find((side) => isFree(boxes[side])) ?? null
    if (side) taken.push(boxes[side])
    return side
  })
}

export function shortened(name: string): string {
  return name.replace(/^(.{23}).{2,}$/u, '$1…')
}
