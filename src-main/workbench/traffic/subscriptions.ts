import type { SubscribedChannel, Subscriptions } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { pairsOf } from '../editors/items'

const mostChannels = 200
const longestName = 1024

export async function listSubscriptions(source: Source): Promise<Subscriptions> {
  const [plain, sharded, patterns] = (await source.runAll(0, [
    ['PUBSUB', 'CHANNELS'],
    ['PUBSUB', 'SHARDCHANNELS'],
    ['PUBSUB', 'NUMPAT'],
  ])) as [Buffer[], Buffer[], number]
  const channels = [...(await counted(source, plain, false)), ...(await counted(source, sharded, true))]
  return { channels, total: plain.length + sharded.length, patterns }
}

async function counted(source: Source, names: Buffer[], isSharded: boolean): Promise<SubscribedChannel[]> {
  const shown = names
    .filter(({ length }) => length <= longestName)
    .slice(0, mostChannels)
    .sort((a, b) => a.compare(b))
  const counts = await source.run(0, ['PUBSUB', isSharded ? 'SHARDNUMSUB' : 'NUMSUB', ...shown])
  return pairsOf(counts as (Buffer | number)[]).map(([name, count]) => ({
    name: name as Buffer,
    isSharded,
    subscribers: count as number,
  }))
}
