const mostEntries = 200
const mostCharacters = 100_000
const longestEntry = 20_000

/** The history, oldest first, after `entry` has been run. An entry that is repeated moves to the end. */
export function withEntry(history: string[], entry: string): string[] {
  if (entry === '' || entry.length > longestEntry) return history
  const entries = [...history.filter((earlier) => earlier !== entry), entry].slice(-mostEntries)
  let room = mostCharacters
  return entries.slice(entries.findLastIndex(({ length }) => (room -= length) < 0) + 1)
}

/** A walk through the history with the arrows. What was being typed comes back at its end. */
export class HistoryWalk {
  private stepsBack = 0
  private draft = ''

  /** The text to show in place of `current`, or undefined at either end. */
  step(history: string[], direction: 'older' | 'newer', current: string): string | undefined {
    const stepsBack = this.stepsBack + (direction === 'older' ? 1 : -1)
    if (stepsBack < 0 || stepsBack > history.length) return undefined
    if (this.stepsBack === 0) this.draft = current
    this.stepsBack = stepsBack
    return stepsBack === 0 ? this.draft : history.at(-stepsBack)
  }

  get isUnderWay(): boolean {
    return this.stepsBack > 0
  }

  end(): void {
    this.stepsBack = 0
  }
}
