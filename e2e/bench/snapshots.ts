import { join } from 'node:path'
import { WireClient } from '../../engine/testing/wire-client'
import { KeyglassProcess } from '../support/keyglass-process'
import { startRealServer } from '../support/real-server'
import { withBoth, type Contender } from './contenders'
import { sortedSet, stringsAndHashes } from './data-sets'
import { alternate, millisecondsOf, type Plan } from './plan'
import { compare, heading } from './report'

const TARGET = { atMost: 1.5 }

/** Each starts a server on the dump.rdb in a folder. */
const LOADERS = [
  async (folder: string) => {
    const keyglass = new KeyglassProcess([
      'serve',
      '--memory',
      '--port',
      '0',
      '--load',
      join(folder, 'dump.rdb'),
    ])
    return { port: await keyglass.storePort(), stop: () => keyglass.stop('SIGKILL') }
  },
  (folder: string) => startRealServer(['redis-server'], ['--dir', folder]),
]

/** From starting the process until it listens. */
async function timeToLoad(start: (typeof LOADERS)[number], source: Contender): Promise<number> {
  const startedAt = performance.now()
  const server = await start(source.directory)
  const milliseconds = performance.now() - startedAt
  const client = await WireClient.connect(server.port)
  const keys = await client.call('DBSIZE').finally(server.stop)
  if (keys !== (await source.client.call('DBSIZE'))) throw new Error(`${keys} keys were loaded`)
  return milliseconds
}

async function save({ client }: Contender): Promise<void> {
  const reply = await client.call('SAVE')
  if (reply !== 'OK') throw new Error(String(reply))
}

export async function measure(plan: Plan): Promise<void> {
  heading('Snapshots, ms')
  for (const dataSet of [stringsAndHashes, sortedSet]) {
    await withBoth(async (both) => {
      for (const contender of both) await dataSet.write(contender, plan.size)
      const saving = await alternate(plan, both, (contender) => millisecondsOf(() => save(contender)))
      compare(`${dataSet.label}: saving`, saving, TARGET)
      // Both load the file that Redis wrote.
      const loading = await alternate(plan, LOADERS, (start) => timeToLoad(start, both[1]))
      compare(`${dataSet.label}: loading`, loading, TARGET)
    })
  }
}
