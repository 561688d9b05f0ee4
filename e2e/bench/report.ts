export type Target = { atLeast: number } | { atMost: number }

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >>> 1]!

export const geometricMean = (values: number[]) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)

const format = (figure: number) =>
  figure.toLocaleString('en', figure < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 })

function printRow(label: string, figures: string[], verdict = ''): void {
  console.log(`${label.padEnd(62)}${figures.map((figure) => figure.padStart(11)).join('')}  ${verdict}`)
}

function judge(figure: number, target?: Target): string {
  if (!target) return ''
  const isMet = 'atLeast' in target ? figure >= target.atLeast : figure <= target.atMost
  if (!isMet) process.exitCode = 1
  const goal = 'atLeast' in target ? `≥ ${format(target.atLeast)}` : `≤ ${format(target.atMost)}`
  return isMet ? goal : `${goal}  MISSED`
}

/** Opens a table. `peer` is what Keyglass is compared with. */
export function heading(title: string, peer = 'Redis'): void {
  console.log()
  printRow(title, ['Keyglass', peer, 'ratio'], 'target')
}

/** A figure beside its peer's from the same run. The target is for their ratio, and a miss fails the run. */
export function compare(label: string, [ours, peers]: number[], target?: Target): void {
  printRow(label, [format(ours), format(peers), (ours / peers).toFixed(2)], judge(ours / peers, target))
}

/** A figure that has no peer. */
export function state(label: string, figure: number, target?: Target): void {
  printRow(label, [format(figure), '', ''], judge(figure, target))
}
