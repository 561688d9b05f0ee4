import { setTimeout } from 'node:timers/promises'
import { cameToRest, withBoth, type Contender } from './contenders'
import { fill, fillStrings, padded, rateOf } from './load'
import { pacedLatencies } from './paced-load'
import { alternate, millisecondsOf, type Plan } from './plan'
import { compare, heading, median } from './report'

const TARGET = { atMost: 2 }
const ROUND_MILLISECONDS = 2000
/** How full each server's table of keys is when it doubles. */
const GROWS_AT = { Keyglass: 0.75, Redis: 1 }

const p99 = (values: number[]) => Float64Array.from(values).sort()[Math.floor(values.length * 0.99)]
const aRound = () => setTimeout(ROUND_MILLISECONDS)

async function backgroundSave(contender: Contender): Promise<void> {
  await contender.client.call('BGSAVE')
  await cameToRest(contender)
}

/** Returns how long a write to a large hash waits, just after the save has begun. */
async function saveWithLargeWrite(contender: Contender): Promise<number> {
  await contender.client.call('BGSAVE')
  await setTimeout(20)
  const waited = await millisecondsOf(() => contender.client.call('HINCRBY large counter 1'))
  await cameToRest(contender)
  return waited
}

/** New keys arrive, from just before the table doubles. */
async function whileGrowing(contender: Contender, size: number, perSecond: number): Promise<number> {
  const slots = 2 ** Math.round(Math.log2(size))
  let keys = slots * GROWS_AT[contender.name] - 1000
  await contender.client.call('FLUSHALL')
  await fill(contender, keys, (index) => ['SET', `key:${padded(index)}`, 'x'])
  return p99(await pacedLatencies(contender.port, perSecond, () => keys++, aRound))
}

export function measure(plan: Plan): Promise<void> {
  const { size } = plan
  return withBoth(async (both) => {
    for (const contender of both) {
      // A rewrite is a background save too, and would fall into some rounds and not others.
      await contender.client.call('CONFIG SET auto-aof-rewrite-percentage 0')
      await fillStrings(contender, size)
    }
    const perSecond =
      (await rateOf(both[1], { command: 'SET', range: size, requests: 200_000, depth: 1 })) / 2
    const anyKey = () => Math.floor(Math.random() * size)
    const during = (work: (contender: Contender) => Promise<unknown>) =>
      alternate(plan, both, async (one) =>
        p99(await pacedLatencies(one.port, perSecond, anyKey, () => work(one))),
      )

    // The sender is JavaScript too, and whoever went first would pay for its warming up.
    for (const { port } of both) await pacedLatencies(port, perSecond, anyKey, aRound)
    heading(`p99 latency at ${Math.round(perSecond / 1000)},000 SETs a second, half of Redis's rate, ms`)
    compare('With nothing else to do', await during(aRound), TARGET)
    compare('During a background save', await during(backgroundSave), TARGET)
    for (const contender of both) await fill(contender, size, (index) => ['HSET', 'large', index, index])
    const waits: number[][] = [[], []]
    const writeLarge = async (one: Contender) => waits[both.indexOf(one)].push(await saveWithLargeWrite(one))
    compare('The same, with a write to a large hash', await during(writeLarge), TARGET)
    compare('  That write’s own wait', waits.map(median))
    const growing = await alternate(plan, both, (contender) => whileGrowing(contender, size, perSecond))
    compare('While the table of keys grows', growing, TARGET)
  })
}
