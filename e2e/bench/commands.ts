import { withBoth } from './contenders'
import { fillStrings, rateOf } from './load'
import { alternate, type Plan } from './plan'
import { compare, geometricMean, heading } from './report'

const TESTS = ['SET', 'GET', 'INCR', 'LPUSH', 'RPOP', 'HSET', 'SADD', 'ZADD']
/** These grow with their first requests, so they are brought to size before they are timed. */
const GROWING = ['INCR', 'LPUSH', 'HSET', 'SADD', 'ZADD']

const MODES = [
  { title: 'Pipelined, requests a second', depth: 16, requests: 1_000_000, each: { atLeast: 0.7 }, mean: 1 },
  { title: 'Not pipelined, requests a second', depth: 1, requests: 150_000, each: undefined, mean: 0.8 },
]

/** redis-benchmark's own tests. */
export function measure(plan: Plan): Promise<void> {
  const range = plan.size
  return withBoth(async (both) => {
    for (const contender of both) {
      await fillStrings(contender, range)
      for (const command of GROWING) await rateOf(contender, { command, range, requests: range, depth: 64 })
    }
    for (const { title, depth, requests, each, mean } of MODES) {
      heading(title)
      const rows: number[][] = []
      for (const command of TESTS) {
        const rates = await alternate(plan, both, (one) => rateOf(one, { command, range, requests, depth }))
        compare(command, rates, each)
        rows.push(rates)
      }
      const means = both.map((_, index) => geometricMean(rows.map((rates) => rates[index])))
      compare('Geometric mean', means, { atLeast: mean })
    }
  })
}
