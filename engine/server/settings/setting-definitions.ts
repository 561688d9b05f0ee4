import { DEFAULT_MAXMEMORY, DEFAULT_MAXMEMORY_CLIENTS } from '../../base/process-memory'
import { EVICTION_POLICIES } from '../../keyspace/eviction'
import { DATABASE_COUNT } from '../../keyspace/keyspace'
import { LOG_FOLDER, LOG_NAME, SNAPSHOT_NAME } from '../../persistence/append-log/log-folder'
import { notificationClasses } from './notification-classes'
import { outputLimits } from './output-limits'
import { fixed, integer, memory, oneOf, text, yesOrNo, type Setting } from './setting-kinds'

const INT32_MAX = 2 ** 31 - 1
const MB = 2 ** 20

function renamed(setting: Setting<number>, olderName: string): Setting<number> {
  return { ...setting, olderName }
}

/** Every setting, under its Redis name and with Redis's default, except for the limits on memory. */
export const SETTINGS = {
  'hash-max-listpack-entries': renamed(integer(512), 'hash-max-ziplist-entries'),
  'hash-max-listpack-value': renamed(memory(64), 'hash-max-ziplist-value'),
  'hll-sparse-max-bytes': memory(3000),
  'list-compress-depth': integer(0, 0, INT32_MAX),
  'list-max-listpack-size': renamed(integer(-2, -INT32_MAX - 1, INT32_MAX), 'list-max-ziplist-size'),
  'set-max-intset-entries': integer(512),
  'set-max-listpack-entries': integer(128),
  'set-max-listpack-value': integer(64),
  'stream-idmp-duration': integer(100, 1, 86_400),
  'stream-idmp-maxsize': integer(100, 1, 10_000),
  'stream-node-max-bytes': memory(4096),
  'stream-node-max-entries': integer(100),
  'zset-max-listpack-entries': renamed(integer(128), 'zset-max-ziplist-entries'),
  'zset-max-listpack-value': renamed(memory(64), 'zset-max-ziplist-value'),

  appendfsync: oneOf('everysec', ['everysec', 'always', 'no']),
  'auto-aof-rewrite-min-size': memory(64 * MB),
  'auto-aof-rewrite-percentage': integer(100, 0, INT32_MAX),

  maxmemory: {
    ...memory(DEFAULT_MAXMEMORY),
    initialInWords: "About a third of the machine's memory, up to 12 GB",
  },
  'maxmemory-clients': {
    ...memory(DEFAULT_MAXMEMORY_CLIENTS),
    initialInWords: "About a quarter of the machine's memory",
  },
  'maxmemory-policy': oneOf('noeviction', EVICTION_POLICIES),
  'maxmemory-samples': integer(5, 1, 64),
  'lfu-decay-time': integer(1, 0, INT32_MAX),
  'lfu-log-factor': integer(10, 0, INT32_MAX),

  'busy-reply-threshold': renamed(integer(5000), 'lua-time-limit'),
  'client-output-buffer-limit': outputLimits,
  'client-query-buffer-limit': memory(1024 * MB, MB),
  'enable-debug-command': { ...oneOf('no', ['no', 'yes', 'local']), changes: 'at-start' },
  maxclients: integer(10_000, 1, 2 ** 32 - 1),
  'min-replicas-to-write': renamed(integer(0, 0, INT32_MAX), 'min-slaves-to-write'),
  'notify-keyspace-events': notificationClasses,
  'proto-max-bulk-len': memory(512 * MB, MB),
  requirepass: text(''),
  'slowlog-log-slower-than': integer(10_000, -1),
  'slowlog-max-len': integer(128),
  timeout: integer(0, 0, INT32_MAX),
  'tracking-table-max-keys': integer(1_000_000),

  // These choose only which of Redis's threads frees memory, so no reply depends on them.
  'lazyfree-lazy-eviction': yesOrNo('no'),
  'lazyfree-lazy-expire': yesOrNo('no'),
  'lazyfree-lazy-server-del': yesOrNo('no'),
  'lazyfree-lazy-user-del': yesOrNo('no'),
  'lazyfree-lazy-user-flush': yesOrNo('no'),

  appenddirname: { ...text(LOG_FOLDER), changes: 'never' },
  appendfilename: { ...text(LOG_NAME), changes: 'never' },
  appendonly: fixed('no', 'Keyglass keeps a log with a data folder, and none with --memory'),
  'aof-use-rdb-preamble': fixed('yes', "Keyglass always writes a log's base as RDB"),
  bind: { ...text('127.0.0.1'), changes: 'never' },
  'cluster-enabled': fixed('no', 'Keyglass does not support cluster mode'),
  databases: { ...integer(DATABASE_COUNT), changes: 'never' },
  dbfilename: { ...text(SNAPSHOT_NAME), changes: 'never' },
  dir: { ...text(''), changes: 'never' },
  port: { ...integer(0), changes: 'never' },
  'sanitize-dump-payload': fixed('yes', 'Keyglass always checks a payload in full'),
  save: fixed('', 'Keyglass takes no schedule: with a data folder, it logs every write'),
} satisfies Record<string, Setting<unknown>>

export type SettingName = keyof typeof SETTINGS
export type SettingValues = { [Name in SettingName]: (typeof SETTINGS)[Name]['initial'] }
