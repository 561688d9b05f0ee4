import type { ConsoleQuestion } from '../../api/console'
import type { Source } from '../../sources/source'

/** What to ask the user before a command runs in `db`. One that will be refused anyway needs no question. */
export async function questionBefore(
  name: string,
  source: Source,
  db: number,
): Promise<ConsoleQuestion | null> {
  const nodes = source.nodes?.()
  const countKeys = async (): Promise<number> => Number(await source.run(db, ['DBSIZE']))
  if (name === 'KEYS' && nodes) return { kind: 'keys', keys: await countKeys().catch(() => null) }
  if (source.isReadOnly) return null
  if (name === 'SHUTDOWN') return { kind: nodes ? 'server-shutdown' : 'shutdown' }
  if (name === 'FLUSHDB') return { kind: 'flush', db, keys: await countKeys() }
  if (name !== 'FLUSHALL') return null
  const reports = await Promise.all((nodes ?? [source]).map((node) => node.run(0, ['INFO', 'keyspace'])))
  const counts = Array.from(reports.join('').matchAll(/:keys=(\d+)/g), ([, count]) => Number(count))
  return { kind: 'flush', db: null, keys: counts.reduce((sum, count) => sum + count, 0) }
}
