import { chromium, expect } from '@playwright/test'
import { findBrowser } from '../support/choose-host'
import { KeyTree } from '../window/pages/key-tree'
import { cpuMilliseconds, startKeyglass, type Contender } from './contenders'
import { fillStrings, padded, rateOf, VALUE } from './load'
import { alternate, type Plan } from './plan'
import { compare, heading, median } from './report'

const TARGET = { atLeast: 0.7 }
const OPEN_KEY = `key:${padded(0)}`
const PATIENCE = 300_000

/** Pipelined SET with the real page open on the folder that is being written and on one of its keys. */
export async function measure(plan: Plan): Promise<void> {
  const { size } = plan
  heading('With the window open, pipelined SETs a second', 'no window')
  const browser = await chromium.launch({ executablePath: await findBrowser() })
  const watched = await startKeyglass('--ui', '--ui-port', '0')
  const both = [watched, await startKeyglass()]
  try {
    const page = await browser.newPage()
    const tree = new KeyTree(page)
    await watched.client.call(['SET', OPEN_KEY, VALUE])
    await page.goto(await watched.process.pageUrl())
    await tree.open(OPEN_KEY)

    /** The window must end up right, and its catching up must not fall into the other's turn. */
    async function caughtUp(): Promise<void> {
      const keys = Number(await watched.client.call('DBSIZE')).toLocaleString('en')
      await expect(tree.count).toHaveText(new RegExp(`^(1 of )?${keys} keys?`), { timeout: PATIENCE })
      await expect(tree.key(OPEN_KEY)).toBeVisible()
    }

    async function compareRates(label: string, prepare: (server: Contender) => unknown): Promise<void> {
      const costs: number[][] = [[], []]
      const rates = await alternate(plan, both, async (server) => {
        await prepare(server)
        await caughtUp()
        const before = await cpuMilliseconds(server)
        const rate = await rateOf(server, { command: 'SET', range: size, requests: size, depth: 16 })
        costs[both.indexOf(server)].push((((await cpuMilliseconds(server)) - before) * 1000) / size)
        await caughtUp()
        return rate
      })
      compare(label, rates, TARGET)
      compare('  The server’s CPU time for each, µs', costs.map(median))
    }

    await compareRates('While the keys are being created', ({ client }) =>
      client.pipeline([['FLUSHALL'], ['SET', OPEN_KEY, VALUE]]),
    )
    for (const server of both) await fillStrings(server, size)
    await compareRates('When the keys exist', () => {})
  } finally {
    await browser.close()
    await Promise.all(both.map((server) => server.stop()))
  }
}
