const milliseconds = 900
const lit = { backgroundColor: 'var(--flash)' }
/** Each shade is a repaint, and this many look smooth. */
const fade = { id: 'flash', duration: milliseconds, easing: 'steps(12)' }

/**
 * Returns a function that lights up rows which have changed. A fade needs every frame, so while changes keep
 * coming the rows are just lit for a while, which takes no frames and leaves the processor to the app that writes.
 */
export function createFlasher(): (rows: Element[]) => void {
  let flashedAt = -Infinity
  return (rows) => {
    if (rows.length === 0) return
    const isSteady = performance.now() - flashedAt < milliseconds
    flashedAt = performance.now()
    for (const row of rows) {
      if (isSteady) row.animate([lit, lit], { id: 'flash', delay: milliseconds / 2, fill: 'backwards' })
      else row.animate([{ ...lit, offset: 0, easing: 'ease-in' }], fade)
    }
  }
}
