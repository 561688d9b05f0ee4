import { cpus } from 'node:os'
import { WireClient } from '../../engine/testing/wire-client'
import { median, residentBytes, run, withBoth, type Contender } from './contenders'
import { compareHistory } from './history'

const KEYS = 1_000_000
const VALUE_BYTES = 32
const ROUNDS = 5
const REQUESTS = 1_500_000
const LEAST_RATE = 0.7
const MOST_MEMORY = 1.2

/** Writes the very keys that redis-benchmark picks from. */
async function fill({ port }: Contender): Promise<void> {
  const client = await WireClient.connect(port)
  const value = 'x'.repeat(VALUE_BYTES)
  for (let first = 0; first < KEYS; first += 1000) {
    await client.pipeline(
      Array.from({ length: 1000 }, (_, i) => ['SET', `key:${String(first + i).padStart(12, '0')}`, value]),
    )
  }
  if ((await client.call('DBSIZE')) !== KEYS) throw new Error('Not every key was stored')
  client.close()
}

async function rate({ port }: Contender, test: string): Promise<number> {
  const options = `-p ${port} -t ${test} -n ${REQUESTS} -r ${KEYS} -d ${VALUE_BYTES} -c 50 -P 16 --csv`
  const { stdout } = await run('redis-benchmark', options.split(' '))
  return Number(JSON.parse(`[${stdout.trim().split('\n').at(-1)}]`)[1])
}

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20)

function row(keyglass: number, redis: number, target: { atLeast: number } | { atMost: number }) {
  const ratio = keyglass / redis
  const met = 'atLeast' in target ? ratio >= target.atLeast : ratio <= target.atMost
  if (!met) process.exitCode = 1
  const goal = 'atLeast' in target ? `≥ ${target.atLeast}` : `≤ ${target.atMost}`
  return {
    Keyglass: Math.round(keyglass),
    Redis: Math.round(redis),
    ratio: Number(ratio.toFixed(2)),
    target: goal,
    met,
  }
}

const version = await run('redis-server', ['--version']).catch(() => {
  throw new Error(
    'The benchmark needs redis-server and redis-benchmark on PATH (on Debian: apt-get install redis-server).',
  )
})
console.log(
  `${version.stdout.split(' sha')[0]}, Node ${process.version}, ${cpus().length} cores, ${process.arch}`,
)

await withBoth(async (keyglass, redis) => {
  const both = [keyglass, redis]
  const idle = await Promise.all(both.map(residentBytes))
  for (const contender of both) await fill(contender)
  const full = await Promise.all(both.map(residentBytes))
  const table = {
    'Resident MB with 1M strings': row(megabytes(full[0]), megabytes(full[1]), { atMost: MOST_MEMORY }),
    'The same, above idle': row(megabytes(full[0] - idle[0]), megabytes(full[1] - idle[1]), {
      atMost: MOST_MEMORY,
    }),
  }
  for (const test of ['SET', 'GET']) {
    const rates: number[][] = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, contender] of both.entries()) rates[index].push(await rate(contender, test))
    }
    table[`Pipelined ${test} per second`] = row(median(rates[0]), median(rates[1]), { atLeast: LEAST_RATE })
  }
  console.table(table)
})

await compareHistory()
