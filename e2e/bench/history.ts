import { linkWindow } from '../support/window-link'
import { startKeyglass } from './contenders'
import { rateOf } from './load'
import { alternate, type Plan } from './plan'
import { compare, heading } from './report'

const TESTS = ['SET', 'HSET', 'LPUSH', 'ZADD']

/** History is on from the moment a window is attached, so the page's socket is all that it takes. */
export async function measure(plan: Plan): Promise<void> {
  heading('With history on, pipelined requests a second', 'off')
  const recording = await startKeyglass('--ui', '--ui-port', '0')
  const both = [recording, await startKeyglass()]
  try {
    await linkWindow(await recording.process.pageUrl(), () => undefined).opened
    for (const command of TESTS) {
      const load = { command, range: plan.size / 10, requests: 500_000, depth: 16 }
      compare(command, await alternate(plan, both, (server) => rateOf(server, load)), { atLeast: 0.75 })
    }
  } finally {
    await Promise.all(both.map((server) => server.stop()))
  }
}
