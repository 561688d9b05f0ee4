import { stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import {
  Bytes,
  DATA_FORMATS,
  DATABASE_COUNT,
  describeMisfit,
  formatNamedBy,
  LOSSES,
  matchesGlob,
  MisfitError,
  openSnapshot,
  TARGETS,
  writeDataFile,
  type DataFormat,
  type Target,
} from '../../engine'
import { explainingFailure } from '../workbench/file-failure'
import { showingProgress } from './progress'
import { onStopSignal } from './stop-signals'
import { counted } from './wording'

const WOULD_LOSE_DATA = 3

interface ConvertFlags {
  for?: Target
  match?: string
  db?: number
  allowLoss?: true
}

const outputExtensions = Object.values(DATA_FORMATS)
  .map(({ name, extensions }) => `.${extensions[0]} (${name})`)
  .join(', ')

export function convertCommand(): Command {
  return new Command('convert')
    .description('write a data file in another format, or for another server')
    .argument('<in>', 'a snapshot, JSON Lines, commands, or an append-only file or folder')
    .argument('<out>', `its extension gives the format: ${outputExtensions}`)
    .addOption(new Option('--for <server>', 'the server that will load it').choices(Object.keys(TARGETS)))
    .option('--match <glob>', 'only the keys that match, as in SCAN')
    .option('--db <number>', 'only this database', parseDatabase)
    .option('--allow-loss', 'go on where the output cannot hold everything')
    .addHelpText(
      'after',
      `\nExits with 0 when done, ${WOULD_LOSE_DATA} if data would be lost, and 1 on any other failure.`,
    )
    .action(async (input: string, output: string, flags: ConvertFlags) => {
      const stop = new AbortController()
      const stopListening = onStopSignal(() => stop.abort(new Error('Stopped. Nothing was written.')))
      await convert(input, output, flags, stop.signal).finally(stopListening)
    })
}

async function convert(
  input: string,
  output: string,
  flags: ConvertFlags,
  signal: AbortSignal,
): Promise<void> {
  const format = formatToWrite(output, flags)
  const { mode } = await explainingFailure(`Cannot read ${input}`, stat(input))
  await protectInput(input, output)
  const { engine, report } = await explainingFailure(
    `Cannot read ${input}`,
    showingProgress(`Reading ${input}`, (onProgress) =>
      openSnapshot(input, { signal, onProgress, undatedAt: Date.now() }),
    ),
  )
  for (const notice of report.notices) console.error(notice)
  if (report.skipped > 0 && !flags.allowLoss) return refuseLoss()
  try {
    const { keys, readableBy, misfits } = await explainingFailure(
      `Cannot write ${output}`,
      showingProgress(`Writing ${output}`, (onProgress) =>
        writeDataFile(engine.keyspace, output, {
          format,
          signal,
          onProgress,
          target: flags.for,
          selects: selectionOf(flags),
          accepted: flags.allowLoss ? LOSSES : [],
          // A copy of private data is no more open than the original.
          permissions: (mode & 0o666) | 0o600,
        }),
      ),
    )
    for (const misfit of misfits) console.error(describeMisfit(misfit))
    const outOf = keys < report.keys ? ` of ${report.keys.toLocaleString('en')}` : ''
    console.log(
      `Wrote ${counted(keys, 'key')}${outOf} to ${output}${format === 'jsonl' ? '' : `, for ${readableBy}`}.`,
    )
  } catch (error) {
    if (!(error instanceof MisfitError)) throw error
    console.error(error.message)
    refuseLoss(
      error.misfits.some(({ kind }) => kind === 'needs-target') ? 'Name the server with --for.' : undefined,
    )
  }
}

function refuseLoss(advice = 'Add --allow-loss to write it all the same.'): void {
  console.error(`keyglass: Nothing was written. ${advice}`)
  process.exitCode = WOULD_LOSE_DATA
}

function formatToWrite(output: string, flags: ConvertFlags): DataFormat {
  const format = formatNamedBy(output)
  if (!format)
    throw new Error(`The name ${output} does not tell the format. End it in one of ${outputExtensions}.`)
  if (format === 'jsonl' && flags.for) throw new Error('No server loads JSON Lines, so --for does not apply.')
  return format
}

/** By what the files are rather than by their names, since links and letter case give one file many. */
async function protectInput(input: string, output: string): Promise<void> {
  const [read, replaced, folder] = await Promise.all([input, output, dirname(output)].map(identityOf))
  if (replaced === read) throw new Error(`${output} is the file that is being read. Choose another name.`)
  const logFolder = input.endsWith('.manifest') ? await identityOf(dirname(input)) : read
  if (replaced && folder === logFolder)
    throw new Error(`${output} is in the folder that is being read. Choose another name.`)
}

function identityOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => undefined,
  )
}

function selectionOf({ match, db }: ConvertFlags): ((db: number, key: Bytes) => boolean) | undefined {
  if (match === undefined && db === undefined) return undefined
  const pattern = match === undefined ? undefined : Bytes.wrap(Buffer.from(match))
  return (index, key) => index === (db ?? index) && (!pattern || matchesGlob(pattern, key))
}

function parseDatabase(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < DATABASE_COUNT) return Number(text)
  throw new InvalidArgumentError(`A database is 0 to ${DATABASE_COUNT - 1}.`)
}
