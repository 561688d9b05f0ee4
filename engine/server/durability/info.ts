import type { Store } from '../store'

const flag = (isSo: boolean | undefined): number => (isSo ? 1 : 0)
const status = (hasFailed: boolean): string => (hasFailed ? 'err' : 'ok')

export function persistenceInfo({ keyspace, saving, log }: Store): Record<string, string | number> {
  return {
    loading: 0,
    async_loading: 0,
    rdb_changes_since_last_save: keyspace.gate.writeCount - saving.savedWriteCount,
    rdb_bgsave_in_progress: flag(saving.isRunning),
    rdb_last_save_time: saving.lastSaveTime,
    rdb_last_bgsave_status: status(saving.hasFailed),
    rdb_saves: saving.count,
    aof_enabled: flag(log !== undefined),
    aof_rewrite_in_progress: flag(log?.isRewriting),
    aof_rewrite_scheduled: 0,
    aof_last_bgrewrite_status: status(log?.rewriter.failure !== undefined),
    aof_rewrites: log?.rewriter.count ?? 0,
    aof_last_write_status: status(log?.failure !== undefined),
    ...(log && {
      aof_current_size: log.bytes,
      aof_base_size: log.folder.baseBytes,
      aof_buffer_length: log.writer.waitingBytes,
    }),
  }
}
