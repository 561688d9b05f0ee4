import { DATABASE_COUNT } from '../../keyspace/keyspace'
import { LOG_FOLDER, LOG_NAME, SNAPSHOT_NAME } from '../../persistence/append-log/log-folder'

interface CopiedFlag {
  /** The values that ask for what Keyglass does anyway. */
  takes: string[]
  whyNoOther: string
}

const flags = (names: string, takes: string[], whyNoOther: string): [string, CopiedFlag][] =>
  names.split(' ').map((name) => [name, { takes, whyNoOther }])

/** What people bring along from redis-server's command line, and that changes nothing here. */
export const COPIED_FLAGS = new Map([
  ...flags('databases', [String(DATABASE_COUNT)], `Keyglass always has ${DATABASE_COUNT} databases`),
  ...flags('dbfilename', [SNAPSHOT_NAME], `Keyglass always saves to ${SNAPSHOT_NAME}`),
  ...flags('appendfilename', [LOG_NAME], `Keyglass always names its log ${LOG_NAME}`),
  ...flags('appenddirname', [LOG_FOLDER], `Keyglass always keeps its log in ${LOG_FOLDER}`),
  // In Redis it matters only beyond loopback and without a password, where Keyglass does not start.
  ...flags('protected-mode', ['yes', 'no'], "argument must be 'yes' or 'no'"),
  ...flags('loglevel', ['notice', 'warning'], 'Keyglass prints only its addresses, notices and warnings'),
  ...flags('logfile', [''], 'Keyglass prints to standard output and standard error'),
  ...flags('daemonize supervised', ['no'], 'Keyglass runs in the foreground'),
  ...flags('unixsocket', [''], 'Keyglass listens on TCP only'),
  ...flags('tls-port', ['0'], "Keyglass's port has no TLS"),
  ...flags('replicaof slaveof masterauth', [], 'Keyglass does not support replication'),
  ...flags('loadmodule', [], 'Keyglass does not support modules'),
  ...flags('aclfile user', [], 'Keyglass has only the user default, whose password is requirepass'),
  ...flags('include', [], 'Keyglass reads no configuration file'),
])
