/** An inclusive range whose ends may count back from the last element, cut to what exists. */
export function clampRange(start: number, stop: number, length: number): { index: number; count: number } {
  const index = Math.max(start < 0 ? length + start : start, 0)
  const count = Math.min(stop < 0 ? length + stop : stop, length - 1) - index + 1
  return count > 0 ? { index, count } : { index: 0, count: 0 }
}
