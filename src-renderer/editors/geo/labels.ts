interface Mark {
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

/** On which side each mark's label has room, or null. Earlier marks go first, and no label hides a mark. */
export function placeLabels(marks: Mark[], mapWidth: number, most: number): ('left' | 'right' | null)[] {
  const taken: Box[] = marks.map(({ x, y }) => ({ left: x - markRadius, right: x + markRadius, y }))
  const isFree = ({ left, right, y }: Box): boolean =>
    left >= 0 &&
    right <= mapWidth &&
    !taken.some((box) => box.left < right && box.right > left && Math.abs(box.y - y) < lineHeight)
  return marks.map(({ x, y, text }) => {
    if (taken.length - marks.length >= most) return null
    // Characters of East Asian scripts are about twice as wide.
    const width = characterWidth * text.replace(/[\u2e80-\uffff]/g, '..').length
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
