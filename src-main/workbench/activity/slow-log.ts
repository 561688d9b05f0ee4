import { Bytes, redactWords } from '../../../engine'
import type { SlowRow } from '../../api/activity'
import { SourceError, type Source, type SourceNode } from '../../sources/source'
import { spellWord } from '../console/quoting'
import { demand, nodesOf, offers } from './nodes'

export const thresholdSetting = 'slowlog-log-slower-than'
const mostEntries = 1000

type Entry = [
  id: number,
  seconds: number,
  microseconds: number,
  words: Buffer[],
  from?: Buffer,
  name?: Buffer,
]

export interface SlowLog {
  /** Newest first. */
  rows: SlowRow[]
  skipped: number
  thresholds: string[]
}

export async function readSlowLog(source: Source, node: string | null): Promise<SlowLog> {
  demand(source, 'SLOWLOG GET')
  const nodes = nodesOf(source, node)
  const logs = await Promise.all(nodes.map((each) => readNode(each, Math.ceil(mostEntries / nodes.length))))
  const thresholds = offers(source, 'CONFIG GET') ? await Promise.all(nodes.map(readThreshold)) : []
  const rows = logs.flatMap((log) => log.rows)
  // One node's own order holds even if its clock was moved.
  if (nodes.length > 1) rows.sort((a, b) => b.time - a.time)
  const skipped = logs.reduce((sum, log) => sum + log.skipped, 0)
  return { rows, skipped, thresholds: [...new Set(thresholds.flat())] }
}

async function readNode(node: SourceNode, most: number): Promise<Omit<SlowLog, 'thresholds'>> {
  const entries = (await node.run(0, ['SLOWLOG', 'GET', most])) as Entry[]
  const length = entries.length < most ? 0 : Number(await node.run(0, ['SLOWLOG', 'LEN']))
  return { rows: entries.map((entry) => toRow(node.address, entry)), skipped: Math.max(0, length - most) }
}

/** Hosted servers often take CONFIG away, and the log is worth showing without it. */
async function readThreshold(node: SourceNode): Promise<string[]> {
  try {
    return ((await node.run(0, ['CONFIG', 'GET', thresholdSetting])) as Buffer[]).slice(1).map(String)
  } catch (error) {
    if (error instanceof SourceError) return []
    throw error
  }
}

function toRow(node: string, [id, seconds, microseconds, words, address, name]: Entry): SlowRow {
  // Older servers keep passwords in their log.
  const command = redactWords(words.map((word) => Bytes.wrap(word))).map((word) => spellWord(word.view()))
  return {
    node,
    id,
    time: seconds * 1000,
    microseconds,
    command: command.join(' '),
    clientName: name?.toString('latin1', 0, 256) ?? '',
    address: address?.toString() ?? '',
  }
}
