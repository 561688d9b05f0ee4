export const MAX_HEIGHT = 32
export const MOST_HINTS = 32
export const NO_HINT = -1

/**
 * Where searches for some scores left each level of one skiplist, a moment ago. The list may have changed since: all
 * that holds is that each node is still in it, and reaches its level.
 */
class SkiplistHints {
  /** The list's number, or 0. */
  list = 0
  count = 0
  /** The list's at the time. */
  height = 0
  readonly scores = new Float64Array(MOST_HINTS)
  /** `MAX_HEIGHT` for each score, from level 0 up. */
  readonly nodes = new Int32Array(MOST_HINTS * MAX_HEIGHT)

  /** Where the score's path starts in `nodes`. */
  find(list: number, score: number): number {
    if (list !== this.list) return NO_HINT
    for (let hint = 0; hint < this.count; hint++) if (this.scores[hint] === score) return hint * MAX_HEIGHT
    return NO_HINT
  }
}

export const hints = new SkiplistHints()
