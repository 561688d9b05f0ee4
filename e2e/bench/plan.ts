import { median } from './report'

/** What every section of the benchmark is given. */
export interface Plan {
  /** Keys, or elements of one value: a million, times `--scale`. */
  size: number
  rounds: number
}

/** Each contender's median, over rounds in which they take turns. */
export async function alternate<Contender>(
  { rounds }: Plan,
  contenders: Contender[],
  measure: (contender: Contender) => Promise<number>,
): Promise<number[]> {
  const figures = contenders.map((): number[] => [])
  for (let round = 0; round < rounds; round++) {
    for (const [index, contender] of contenders.entries()) figures[index].push(await measure(contender))
  }
  return figures.map(median)
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}
