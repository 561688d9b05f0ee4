import { isUtf8 } from 'node:buffer'
import { stat } from 'node:fs/promises'
import { Command } from 'commander'
import { Bytes, openSnapshot, quoteName } from '../../engine'
import type { Tally } from '../api/memory'
import { explainingFailure } from '../workbench/file-failure'
import { summarize, type KeySummary } from './key-summary'
import { showingProgress } from './progress'
import { counted, describeAge, describeSize } from './wording'

/** Null stands for what the file does not state. */
interface FileInfo extends KeySummary {
  file: string
  fileBytes: number | null
  format: string
  savedBy: string | null
  savedAt: string | null
  ageSeconds: number | null
  functionLibraries: number
  notices: string[]
}

export function infoCommand(): Command {
  return new Command('info')
    .description('describe a data file: version, age, keys by type, largest keys and prefixes')
    .argument('<file>', 'a snapshot, JSON Lines, commands, or an append-only file or folder')
    .option('--json', 'print it as JSON')
    .addHelpText('after', '\nExits with 0 when done, and 1 on any failure.')
    .action(async (path: string, { json }: { json?: true }) => {
      const info = await explainingFailure(`Cannot read ${path}`, inspect(path))
      console.log(json ? JSON.stringify(info, withNamesAsText, 2) : describe(info))
    })
}

async function inspect(path: string): Promise<FileInfo> {
  const stats = await stat(path)
  const { engine, report } = await showingProgress(`Reading ${path}`, (onProgress) =>
    openSnapshot(path, { onProgress }),
  )
  const { format, savedAt, savedBy = null, notices } = report
  const now = Date.now()
  return {
    file: path,
    fileBytes: stats.isFile() ? stats.size : null,
    format,
    savedBy,
    savedAt: savedAt === undefined ? null : new Date(savedAt).toJSON(),
    ageSeconds: savedAt === undefined ? null : Math.floor((now - savedAt) / 1000),
    ...(await showingProgress('Counting', (onProgress) => summarize(engine.keyspace, now, { onProgress }))),
    functionLibraries: engine.keyspace.libraries.sources.length,
    notices,
  }
}

function withNamesAsText(_name: string, value: unknown): unknown {
  if (!(value instanceof Bytes)) return value
  const bytes = value.view()
  return isUtf8(bytes) ? bytes.toString() : { base64: bytes.toString('base64') }
}

function describe(info: FileInfo): string {
  const { fileBytes, savedAt, ageSeconds, keys, expiring, expired } = info
  const number = (count: number): string => count.toLocaleString('en')
  const facts = [
    ['File', info.file + (fileBytes === null ? '' : `, ${describeSize(fileBytes)}`)],
    ['Format', info.format + (info.savedBy ? `, saved by ${info.savedBy}` : '')],
    ['Saved', savedAt && ageSeconds !== null ? `${savedAt}, ${describeAge(ageSeconds)}` : 'not stated'],
    [
      'Keys',
      number(keys) +
        (expiring > 0 ? `, ${number(expiring)} with an expiry, ${number(expired)} expired by now` : ''),
    ],
    ['Memory', `${describeSize(info.memoryBytes)} in Keyglass`],
    ...(info.functionLibraries > 0 ? [['Libraries', number(info.functionLibraries)]] : []),
  ]
  const tally = (name: string, { keys, memoryBytes }: Tally): string[] => [
    counted(keys, 'key'),
    describeSize(memoryBytes),
    name,
  ]
  const sections = [
    facts.map(([name, value]) => `${name!.padEnd(11)}${value}`).join('\n'),
    table(
      'By type',
      Object.entries(info.types).map(([type, each]) => tally(type, each)),
    ),
    table(
      'By database',
      info.databases.map((each) => tally(`db${each.db}`, each)),
    ),
    table(
      'Largest keys',
      info.largestKeys.map(({ db, key, type, memoryBytes }) => [
        `db${db}`,
        type,
        describeSize(memoryBytes),
        quoteName(key),
      ]),
    ),
    table(
      'Largest prefixes',
      info.largestPrefixes.map((each) => tally(quoteName(each.prefix), each)),
    ),
    info.notices.join('\n'),
  ]
  return sections.filter(Boolean).join('\n\n')
}

/** Every column but the last is set to the right. Empty if there are no rows. */
function table(title: string, rows: string[][]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]!.length))
  const lines = rows.map((row) =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padStart(widthOf(column)) : cell)),
  )
  return rows.length === 0 ? '' : [title, ...lines.map((cells) => `  ${cells.join('  ')}`)].join('\n')
}
