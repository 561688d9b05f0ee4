import { randomBytes } from 'node:crypto'
import { machine, release, totalmem, type } from 'node:os'
import { KEYGLASS_VERSION, REDIS_VERSION } from '../../base/versions'
import type { Database } from '../../keyspace/database'
import { persistenceInfo } from '../durability/info'
import type { Session } from '../session'
import type { Store } from '../store'

type Fields = Record<string, string | number>

/** The sections of INFO. A field that would have no true figure here is left out. */
export function infoSections(store: Store): Map<string, () => Fields> {
  const { keyspace, settings } = store
  const startedAt = keyspace.clock.real.now()
  const runId = randomBytes(20).toString('hex')
  const uptime = (): number => Math.floor((keyspace.operation.realNow - startedAt) / 1000)
  const countClients = (counts: (session: Session) => boolean): number =>
    [...store.clients.values()].filter(counts).length

  const sections: Record<string, () => Fields> = {
    Server: () => ({
      redis_version: REDIS_VERSION,
      keyglass_version: KEYGLASS_VERSION,
      redis_mode: 'standalone',
      os: `${type()} ${release()} ${machine()}`,
      arch_bits: 64,
      process_id: process.pid,
      run_id: runId,
      tcp_port: settings.values.port,
      server_time_usec: keyspace.operation.now * 1000,
      uptime_in_seconds: uptime(),
      uptime_in_days: Math.floor(uptime() / 86_400),
    }),
    Clients: () => ({
      connected_clients: store.clients.size,
      maxclients: settings.values.maxclients,
      blocked_clients: countClients(({ isBlocked }) => isBlocked),
      tracking_clients: store.tracking.sessions.size,
      pubsub_clients: countClients(({ isSubscribed }) => isSubscribed),
      watching_clients: countClients(({ transaction }) => transaction.watches.size > 0),
      total_watched_keys: store.watchedKeys.size,
      total_blocking_keys: store.blockedClients.keys.size,
      total_blocking_keys_on_nokey: store.blockedClients.lossWatchedKeyCount,
    }),
    Memory: () => ({
      ...bytesFields('used_memory', keyspace.space.heap.allocatedBytes),
      ...bytesFields('used_memory_rss', process.memoryUsage.rss()),
      ...bytesFields(
        'used_memory_peak',
        Math.max(store.statistics.peakMemory, keyspace.space.heap.allocatedBytes),
      ),
      ...bytesFields('total_system_memory', totalmem()),
      ...bytesFields('used_memory_lua', store.scripting.scripts.interpreter.usedBytes),
      used_memory_vm_eval: store.scripting.scripts.interpreter.usedBytes,
      used_memory_vm_functions: store.scripting.libraries.interpreter.usedBytes,
      number_of_cached_scripts: store.scripting.scripts.size,
      number_of_functions: store.scripting.libraries.functionCount,
      number_of_libraries: store.scripting.libraries.all.size,
      ...bytesFields('maxmemory', settings.values.maxmemory),
      maxmemory_policy: settings.values['maxmemory-policy'],
      mem_not_counted_for_evict: 0,
      lazyfree_pending_objects: 0,
      allocator_active: keyspace.space.heap.reservedBytes,
    }),
    Persistence: () => persistenceInfo(store),
    Stats: () => ({
      total_connections_received: store.statistics.connectionsReceived,
      total_commands_processed: store.statistics.commandsProcessed,
      instantaneous_ops_per_sec: store.statistics.commandsPerSecond,
      total_net_input_bytes: store.statistics.bytesReceived,
      total_net_output_bytes: store.statistics.bytesSent,
      rejected_connections: store.statistics.connectionsRejected,
      expired_subkeys: keyspace.counters.expiredMembers,
      expired_keys: keyspace.counters.expiredKeys,
      evicted_keys: keyspace.counters.evictedKeys,
      evicted_clients: store.statistics.evictedClients,
      evicted_scripts: store.statistics.evictedScripts,
      keyspace_hits: keyspace.counters.hits,
      keyspace_misses: keyspace.counters.misses,
      pubsub_channels: store.pubSub.subscribers.channel.size,
      pubsub_patterns: store.pubSub.subscribers.pattern.size,
      pubsubshard_channels: store.pubSub.subscribers.shard.size,
      tracking_total_keys: store.tracking.readers.size,
      tracking_total_items: store.tracking.readCount,
      tracking_total_prefixes: store.tracking.prefixCount,
      total_error_replies: store.statistics.errorReplies,
      client_query_buffer_limit_disconnections: store.statistics.inputOverflows,
      client_output_buffer_limit_disconnections: store.statistics.outputOverflows,
    }),
    Replication: () => ({ role: 'master', connected_slaves: 0, master_repl_offset: 0 }),
    CPU: () => {
      const { system, user } = process.cpuUsage()
      return { used_cpu_sys: (system / 1e6).toFixed(6), used_cpu_user: (user / 1e6).toFixed(6) }
    },
    Commandstats: () =>
      fieldsOf(store.statistics.byCommand, ([{ name }, { calls, microseconds, rejected, failed }]) => [
        `cmdstat_${name}`,
        `calls=${calls},usec=${Math.round(microseconds)},usec_per_call=${(microseconds / (calls || 1)).toFixed(2)},rejected_calls=${rejected},failed_calls=${failed}`,
      ]),
    Errorstats: () =>
      fieldsOf(store.statistics.byErrorCode, ([code, count]) => [`errorstat_${code}`, `count=${count}`]),
    Cluster: () => ({ cluster_enabled: 0 }),
    Keyspace: () =>
      fieldsOf(
        keyspace.databases.filter((db) => db.size > 0),
        (db) => [`db${db.index}`, describeDatabase(db, keyspace.operation.now)],
      ),
  }
  return new Map(Object.entries(sections))
}

function fieldsOf<Item>(items: Iterable<Item>, field: (item: Item) => [string, string]): Fields {
  return Object.fromEntries([...items].map(field))
}

function describeDatabase({ size, table: { deadlines, memberDeadlines } }: Database, now: number): string {
  const meanTtl = deadlines.size === 0 ? 0n : BigInt(Math.max(Math.round(deadlines.meanTime - now), 0))
  return `keys=${size},expires=${deadlines.size},avg_ttl=${meanTtl.toString()},subexpiry=${memberDeadlines.size}`
}

function bytesFields(name: string, bytes: number): Fields {
  const power = Math.max(Math.floor(Math.log2(bytes) / 10), 0)
  const human = power === 0 ? `${bytes}B` : (bytes / 1024 ** power).toFixed(2) + 'BKMGTP'.charAt(power)
  return { [name]: bytes, [`${name}_human`]: human }
}
