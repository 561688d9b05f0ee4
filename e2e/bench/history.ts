import { once } from 'node:events'
import { WebSocket } from 'ws'
import { WireClient } from '../../engine/testing/wire-client'
import { KeyglassProcess } from '../support/keyglass-process'
import { median, run } from './contenders'

const TESTS = ['SET', 'HSET', 'LPUSH', 'ZADD']
const ROUNDS = 5
const REQUESTS = 500_000
const LEAST_THROUGHPUT = 0.75

/** History is on from the moment a window is attached, so the page's socket is all that it takes. */
async function start(hasWindow: boolean) {
  const keyglass = new KeyglassProcess(['serve', '--memory', '--port', '0', '--ui', '--ui-port', '0'])
  const port = await keyglass.storePort()
  const link = new URL(await keyglass.pageUrl())
  link.pathname = '/host/link'
  if (hasWindow) await once(new WebSocket(link), 'open')
  return { port, client: await WireClient.connect(port), stop: () => keyglass.stop() }
}

type Server = Awaited<ReturnType<typeof start>>

async function cpuSeconds({ client }: Server): Promise<number> {
  const times = String(await client.call('INFO cpu')).matchAll(/^used_cpu_(?:sys|user):(.*)$/gm)
  return [...times].reduce((sum, [, seconds]) => sum + Number(seconds), 0)
}

/** The server's own CPU time, which other work on the machine disturbs less than it does the rate. */
async function microsecondsEach(server: Server, test: string): Promise<number> {
  const before = await cpuSeconds(server)
  await run(
    'redis-benchmark',
    `-p ${server.port} -t ${test} -n ${REQUESTS} -r 100000 -d 32 -c 50 -P 16 -q`.split(' '),
  )
  return (((await cpuSeconds(server)) - before) * 1e6) / REQUESTS
}

/** Pipelined writes with history on and off, taking turns. */
export async function compareHistory(): Promise<void> {
  const servers = [await start(false), await start(true)]
  const table = {}
  try {
    for (const test of TESTS) {
      const costs: number[][] = [[], []]
      for (let round = 0; round < ROUNDS; round++) {
        for (const [index, server] of servers.entries())
          costs[index].push(await microsecondsEach(server, test))
      }
      const [off, on] = costs.map(median)
      const met = off / on >= LEAST_THROUGHPUT
      if (!met) process.exitCode = 1
      const [without, withHistory, throughput] = [off, on, off / on].map((figure) =>
        Number(figure.toFixed(2)),
      )
      table[`Pipelined ${test}, µs of CPU`] = {
        'history off': without,
        'history on': withHistory,
        throughput,
        target: `≥ ${LEAST_THROUGHPUT}`,
        met,
      }
    }
  } finally {
    for (const { client } of servers) client.close()
    await Promise.all(servers.map(({ stop }) => stop()))
  }
  console.table(table)
}
