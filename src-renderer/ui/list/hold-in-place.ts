interface PlacedIds {
  start: number
  ids: string[]
}

/**
 * How many rows to scroll so that the first usable one of `candidates` stays where it was. A row that
 * moved without a neighbour (its own score changed, say) is passed over, or the view would chase it.
 */
export function rowsToShift(before: PlacedIds, after: PlacedIds, candidates: string[]): number {
  const indexAfter = new Map(after.ids.map((id, at) => [id, after.start + at]))
  const shifts = before.ids.map((id, at) => {
    const index = indexAfter.get(id)
    return index === undefined ? undefined : index - (before.start + at)
  })
  for (const id of candidates) {
    const at = before.ids.indexOf(id)
    const shift = shifts[at]
    if (shift === undefined) continue
    if (shift === 0 || shift === shifts[at - 1] || shift === shifts[at + 1]) return shift
  }
  return 0
}
