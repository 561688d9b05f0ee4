import { t } from '../../../language'
import type { Endpoint } from '../../api/server-address'
import { listOf, textOf } from '../replies'
import { Advisers } from './advisers'
import type { Dialer } from './dialer'
import { announcedEndpoint, spellEndpoint } from './endpoint'
import { ConnectError } from './errors'
import { SLOT_COUNT, slotRange } from './slots'
import type { ReadShards, Shard } from './topology'

/** Any node can say who holds the slots, so all that the cluster names are kept to ask, replicas too. */
export function clusterShards(dialer: Dialer): ReadShards {
  const nodes = new Advisers([dialer.address], (endpoint) => dialer.toServer(endpoint, 0))
  return () =>
    nodes.ask(async (connection, teller) => {
      const [reply] = await connection.send([['CLUSTER', 'SLOTS']])
      const endpointOf = (node: unknown): Endpoint =>
        announcedEndpoint(textOf(listOf(node)[0]), Number(listOf(node)[1]), teller)
      const ranges = listOf(reply)
        .map(listOf)
        .map(([first, last, ...servers]) => ({ first: Number(first), last: Number(last), servers }))
        .filter(({ first, last }) => first >= 0 && first <= last && last < SLOT_COUNT)
        .sort((a, b) => a.first - b.first)
      if (ranges.length === 0) throw noSlots(reply, teller)
      const shards = new Map<string, Shard>()
      for (const { first, last, servers } of ranges) {
        const endpoint = endpointOf(servers[0])
        const address = spellEndpoint(endpoint)
        shards.set(address, { endpoint, slots: (shards.get(address)?.slots ?? 0n) | slotRange(first, last) })
      }
      nodes.learn(ranges.flatMap(({ servers }) => servers.map(endpointOf)))
      return [...shards.values()]
    })
}

function noSlots(reply: unknown, teller: Endpoint): ConnectError {
  const address = spellEndpoint(teller)
  return new ConnectError(
    'denied',
    reply instanceof Error
      ? t('{address} is part of a cluster, which cannot be browsed without CLUSTER SLOTS: {reply}', {
          address,
          reply: reply.message,
        })
      : t('{address} is part of a cluster that has no slots assigned yet. Create the cluster first.', {
          address,
        }),
  )
}
