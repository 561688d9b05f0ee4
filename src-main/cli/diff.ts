import { Command } from 'commander'
import {
  compareKeyspaces,
  detailKey,
  openSnapshot,
  type Comparison,
  type Detail,
  type DifferingKey,
  type Keyspace,
} from '../../engine'
import { escapeBytes } from '../workbench/escaped-text'
import { explainingFailure } from '../workbench/file-failure'
import { showingProgress } from './progress'
import { counted } from './wording'

const [SAME, DIFFERENT, TROUBLE] = [0, 1, 2]
const signs = { changed: '~', added: '+', removed: '-' }
const detailsPerKey = 20
const longestShown = 80
/** Their values are anyone's bytes, so they go in quotes. */
const dataParts = new Set<Detail['part']>(['value', 'field', 'element', 'entry'])

interface DiffFlags {
  brief?: true
  all?: true
}

export function diffCommand(): Command {
  return new Command('diff')
    .description('list the keys that differ between two data files, and what differs inside them')
    .argument('<a>', 'a snapshot, JSON Lines, commands, or an append-only file or folder')
    .argument('<b>', 'the same or any other of these')
    .option('--brief', 'list the keys only')
    .option('--all', `list every difference in a key, not just the first ${detailsPerKey}`)
    .addHelpText('after', '\nExits with 0 if the two are the same, 1 if they differ, and 2 on any trouble.')
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : TROUBLE))
    .action(async (a: string, b: string, flags: DiffFlags) => {
      // A reader such as `head` may leave early, and by then a difference has been printed.
      process.stdout.on('error', ({ code }: NodeJS.ErrnoException) =>
        process.exit(code === 'EPIPE' ? DIFFERENT : TROUBLE),
      )
      process.exitCode = await diff(a, b, flags).catch((error: unknown) => {
        console.error(`keyglass: ${(error as Error).message}`)
        return TROUBLE
      })
    })
}

async function diff(first: string, second: string, flags: DiffFlags): Promise<number> {
  // One moment for both, so that the same relative expiry in two command files is the same time.
  const undatedAt = Date.now()
  const a = await read(first, undatedAt)
  const b = await read(second, undatedAt)
  const comparison = await showingProgress('Comparing', (onProgress) =>
    compareKeyspaces(a.keyspace, b.keyspace, { onProgress }),
  )
  const { keys, librariesDiffer } = comparison
  for (let index = 0; index < keys.size; index++) {
    const difference = keys.at(index)
    const { change, db, key, aspects } = difference
    const differsIn = aspects.length > 0 ? ` (${aspects.join(', ')})` : ''
    console.log(`${signs[change]} db${db} ${quoted(key.view())}${differsIn}`)
    if (change === 'changed' && !flags.brief) await printDetails(a.keyspace, b.keyspace, difference, flags)
    if (process.stdout.writableNeedDrain)
      await new Promise((resolve) => process.stdout.once('drain', resolve))
  }
  if (librariesDiffer) console.log('~ function libraries')
  if (keys.size > 0 || librariesDiffer) {
    console.log(summarize(comparison))
    return DIFFERENT
  }
  if (a.isWhole && b.isWhole) return SAME
  throw new Error('What could be read is the same, but the rest could not be compared.')
}

async function read(path: string, undatedAt: number): Promise<{ keyspace: Keyspace; isWhole: boolean }> {
  const { engine, report } = await explainingFailure(
    `Cannot read ${path}`,
    showingProgress(`Reading ${path}`, (onProgress) => openSnapshot(path, { undatedAt, onProgress })),
  )
  for (const notice of report.notices) console.error(`${path}: ${notice}`)
  return { keyspace: engine.keyspace, isWhole: report.skipped === 0 }
}

async function printDetails(
  a: Keyspace,
  b: Keyspace,
  { db, key }: DifferingKey,
  { all }: DiffFlags,
): Promise<void> {
  const count = all ? Infinity : detailsPerKey
  const onDetail = (detail: Detail): void => console.log(`    ${describeDetail(detail)}`)
  const total = await detailKey(a, b, { db, key, start: 0, count, longest: longestShown, onDetail })
  if (total > count) console.log(`    and ${counted(total - count, 'more difference')}`)
}

function describeDetail({ change, part, name, before, after }: Detail): string {
  const isNamedByData = part === 'field' || part === 'field expiry' || part === 'member'
  const subject = [part, describeStretch(name, isNamedByData)].filter(Boolean).join(' ')
  const sides = [before, after]
    .map((side) => (side ? describeStretch(side, dataParts.has(part)) : ''))
    .filter(Boolean)
  return `${signs[change]} ${subject}${sides.length > 0 ? `: ${sides.join(' -> ')}` : ''}`
}

function describeStretch({ head, offset, length }: Detail['name'], inQuotes: boolean): string {
  const text = inQuotes ? quoted(head) : escapeBytes(head)
  return `${offset > 0 ? '...' : ''}${text}${offset + head.length < length ? '...' : ''}`
}

function quoted(bytes: Buffer): string {
  return `"${escapeBytes(bytes).replaceAll('"', '\\"')}"`
}

function summarize({ keys, same }: Comparison): string {
  const changes = (['changed', 'added', 'removed'] as const).map((change) => {
    return `${keys.spanOf(change).count.toLocaleString('en')} ${change}`
  })
  return `${changes.join(', ')}, ${counted(same, 'key')} the same`
}
