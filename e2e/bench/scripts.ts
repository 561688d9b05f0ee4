import { Queue, Worker } from 'bullmq'
import { cameToRest, withBoth, type Contender } from './contenders'
import { rateOf } from './load'
import { alternate, millisecondsOf, type Plan } from './plan'
import { compare, heading } from './report'

const TARGET = { atLeast: 0.6 }
const JOBS_AT_ONCE = 50

/** Releases the lock if this owner holds it, and takes it otherwise. */
const LOCK = `
  if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end
  return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'PX', ARGV[2])`

async function locksPerSecond(contender: Contender, locks: number, depth: number): Promise<number> {
  const hash = String(await contender.client.call(['SCRIPT', 'LOAD', LOCK]))
  const command = ['EVALSHA', hash, '1', 'lock:__rand_int__', 'owner', '30000']
  return rateOf(contender, { command, range: locks, requests: 100_000 * Math.sqrt(depth), depth })
}

/** From the first job added to the last one completed, with the worker running throughout. */
async function jobsPerSecond(contender: Contender, jobs: number): Promise<number> {
  const connection = { host: '127.0.0.1', port: contender.port }
  const queue = new Queue('jobs', { connection, defaultJobOptions: { removeOnComplete: 100 } })
  const worker = new Worker('jobs', async ({ data }) => data.order, { connection, concurrency: JOBS_AT_ONCE })
  await Promise.all([queue.waitUntilReady(), worker.waitUntilReady()])
  let completed = 0
  const allCompleted = new Promise((resolve) =>
    worker.on('completed', () => ++completed === jobs && resolve(null)),
  )
  const milliseconds = await millisecondsOf(async () => {
    for (let first = 0; first < jobs; first += JOBS_AT_ONCE)
      await Promise.all(
        Array.from({ length: JOBS_AT_ONCE }, (_, n) => queue.add('mail', { order: first + n })),
      )
    await allCompleted
  })
  await Promise.all([worker.close(), queue.close(), cameToRest(contender)])
  return (jobs * 1000) / milliseconds
}

export function measure(plan: Plan): Promise<void> {
  const [locks, jobs] = [plan.size / 100, plan.size / 200]
  return withBoth(async (both) => {
    heading('Scripts, a second')
    compare('A lock script', await alternate(plan, both, (one) => locksPerSecond(one, locks, 1)), TARGET)
    compare(
      'The same, pipelined',
      await alternate(plan, both, (one) => locksPerSecond(one, locks, 16)),
      TARGET,
    )
    // The client is JavaScript too, and whoever went first would pay for its warming up.
    for (const contender of both) await jobsPerSecond(contender, jobs)
    compare('BullMQ jobs', await alternate(plan, both, (one) => jobsPerSecond(one, jobs)), TARGET)
  })
}
