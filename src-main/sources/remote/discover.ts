import type { Endpoint, ServerFacts } from '../../api/server-address'
import { fieldOf, infoField } from '../replies'
import type { Command } from '../source'
import { clusterShards } from './cluster-shards'
import { ConnectionLost, type Connection, type Outcome } from './connection'
import type { Dialer } from './dialer'
import { chooseMaster, sentinelShards } from './sentinel-shards'
import { ALL_SLOTS } from './slots'
import { Topology } from './topology'

const mostDatabasesTried = 1024

type Ask = (...commands: Command[]) => Promise<Outcome[]>

/** The first connection: finds out what is at the address, and what it lets this user do. */
export async function discover(dialer: Dialer): Promise<{ server: ServerFacts; topology: Topology }> {
  const { address } = dialer
  const askSentinels = address.sentinel && sentinelShards(dialer, address.sentinel)
  const endpoint: Endpoint = askSentinels ? (await askSentinels())[0]!.endpoint : address
  const connection = await dialer.toServer(endpoint, address.db)
  try {
    const ask = askerOn(connection, dialer)
    const { product, version, mode } = await identify(ask)
    if (mode === 'sentinel') throw await chooseMaster(connection, endpoint)
    // The empty transaction finds out whether this user may have one.
    const [listing] = await ask(['COMMAND'], ['MULTI'], ['EXEC'])
    dialer.table.describe({ product, version }, listing)
    const kind = askSentinels ? 'sentinel' : mode === 'cluster' ? 'cluster' : 'standalone'
    const databases = await countDatabases(ask, kind, address.db)
    const only = [{ endpoint, slots: ALL_SLOTS }]
    const readShards =
      askSentinels ?? (kind === 'cluster' ? clusterShards(dialer) : () => Promise.resolve(only))
    const topology = new Topology(kind, dialer, kind === 'cluster' ? await readShards() : only, readShards)
    return { server: { product, version, topology: kind, databases }, topology }
  } catch (error) {
    throw error instanceof ConnectionLost ? await dialer.explainLoss(error, endpoint) : error
  } finally {
    connection.close()
  }
}

function askerOn(connection: Connection, { table }: Dialer): Ask {
  return async (...commands) => {
    const replies = await connection.send(commands)
    replies.forEach((reply, at) => reply instanceof Error && table.learnFrom(commands[at]!, reply))
    return replies
  }
}

/** No user can be denied HELLO, but Redis 5 does not have it. */
async function identify(ask: Ask): Promise<Pick<ServerFacts, 'product' | 'version'> & { mode: string }> {
  const [info] = await ask(['INFO', 'server'])
  if (info instanceof Error) {
    const [hello] = await ask(['HELLO', 2])
    const product = fieldOf(hello, 'server') === 'valkey' ? 'Valkey' : 'Redis'
    return { product, version: fieldOf(hello, 'version'), mode: fieldOf(hello, 'mode') }
  }
  const valkey = infoField(info, 'valkey_version')
  return {
    product: valkey ? 'Valkey' : 'Redis',
    version: valkey || infoField(info, 'redis_version'),
    mode: infoField(info, '(?:redis|server)_mode'),
  }
}

/** Hosted servers forbid CONFIG, and then only trying tells. */
async function countDatabases(ask: Ask, kind: ServerFacts['topology'], selected: number): Promise<number> {
  const name = kind === 'cluster' ? 'cluster-databases' : 'databases'
  const [setting, second] = await ask(['CONFIG', 'GET', name], ['SELECT', 1])
  if (second instanceof Error) return 1
  if (fieldOf(setting, name)) return Number(fieldOf(setting, name))
  let [present, absent] = [Math.max(1, selected), mostDatabasesTried]
  while (absent - present > 1) {
    const middle = (present + absent) >> 1
    if ((await ask(['SELECT', middle]))[0] instanceof Error) absent = middle
    else present = middle
  }
  return present + 1
}
