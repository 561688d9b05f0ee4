import type { SubscribedChannel, Subscriptions } from '../../api/traffic'
import type { Answer, Command, Source } from '../../sources/source'
import { pairsOf } from '../editors/items'

const mostChannels = 200
const longestName = 1024

/** Each node of a cluster knows only its own subscribers. */
type AskAll = (command: Command) => Promise<Answer[]>

export async function listSubscriptions(source: Source): Promise<Subscriptions> {
  const nodes = source.nodes?.() ?? [source]
  const askAll: AskAll = async (command) =>
    (await Promise.all(nodes.map((node) => node.run(0, command)))).flat()
  const plain = await channelNames(askAll, 'CHANNELS')
  const sharded = source.lacks?.('PUBSUB SHARDCHANNELS') ? [] : await channelNames(askAll, 'SHARDCHANNELS')
  const patterns = (await askAll(['PUBSUB', 'NUMPAT'])).reduce((sum: number, count) => sum + Number(count), 0)
  const channels = [...(await counted(askAll, plain, false)), ...(await counted(askAll, sharded, true))]
  return { channels, total: plain.length + sharded.length, patterns }
}

async function channelNames(askAll: AskAll, subcommand: string): Promise<Buffer[]> {
  const names = (await askAll(['PUBSUB', subcommand])) as Buffer[]
  return [...new Map(names.map((name) => [name.toString('latin1'), name])).values()]
}

async function counted(askAll: AskAll, names: Buffer[], isSharded: boolean): Promise<SubscribedChannel[]> {
  const shown = names
    .filter(({ length }) => length <= longestName)
    .slice(0, mostChannels)
    .sort((a, b) => a.compare(b))
  if (shown.length === 0) return []
  const channels = shown.map((name) => ({ name, isSharded, subscribers: 0 }))
  const counts = pairsOf(await askAll(['PUBSUB', isSharded ? 'SHARDNUMSUB' : 'NUMSUB', ...shown]))
  counts.forEach(([, count], at) => (channels[at % channels.length]!.subscribers += Number(count)))
  return channels
}
