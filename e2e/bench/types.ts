import { withBoth, type Contender } from './contenders'
import { fill, padded, rateOf, VALUE } from './load'
import { alternate, type Plan } from './plan'
import { compare, heading } from './report'

const WORK = [
  { label: 'LRANGE 100', requests: 40_000, line: 'LRANGE list 0 99' },
  { label: 'ZRANGE 100', requests: 40_000, line: 'ZRANGE ranking 0 99' },
  { label: 'XADD', requests: 150_000, line: `XADD events * field ${VALUE}` },
  { label: 'PFADD', requests: 150_000, line: 'PFADD visitors visitor:__rand_int__' },
  {
    label: 'GEOSEARCH',
    requests: 20_000,
    line: 'GEOSEARCH places FROMMEMBER __rand_int__ BYRADIUS 10 km ASC',
  },
]

/** Points of an even lattice, about 30 of which lie within 10 km of each. */
function place(index: number, count: number): number[] {
  const side = Math.sqrt(count) * 0.029
  return [((index * 0.7548776662) % 1) * side, ((index * 0.569840291) % 1) * side]
}

async function prepare(contender: Contender, count: number): Promise<void> {
  await fill(contender, count, () => ['RPUSH', 'list', VALUE])
  await fill(contender, count, (index) => ['ZADD', 'ranking', index, `member:${padded(index)}`])
  await fill(contender, count, (index) => ['GEOADD', 'places', ...place(index, count), padded(index)])
}

/** Ranges, streams, HyperLogLogs and places, on values of a tenth of the size. */
export function measure(plan: Plan): Promise<void> {
  const range = plan.size / 10
  return withBoth(async (both) => {
    for (const contender of both) await prepare(contender, range)
    for (const depth of [1, 16]) {
      heading(`${depth > 1 ? 'Pipelined' : 'Not pipelined'}, requests a second`)
      for (const { label, requests, line } of WORK) {
        const load = { command: line.split(' '), range, requests: requests * Math.sqrt(depth), depth }
        compare(label, await alternate(plan, both, (one) => rateOf(one, load)), { atLeast: 0.6 })
      }
    }
  })
}
