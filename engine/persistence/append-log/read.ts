import { open, readdir, readFile, stat, type FileHandle } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Bytes } from '../../base/bytes'
import type { Keyspace } from '../../keyspace/keyspace'
import { isRealTime, REAL_TIME, timeBy, type ClockSetting } from '../../keyspace/store-clock'
import { shiftTimes } from '../../keyspace/time-shift'
import { readSnapshot } from '../read'
import { damaged, Fault } from '../reading/fault'
import { SnapshotError } from '../snapshot-error'
import { Slices, type JobControl } from '../work'
import { CommandReader, readRange } from './command-reader'
import { filesOf, parseManifest } from './manifest'

export const SNAPSHOT_MAGIC = /^(REDIS|VALKEY)/
const MAGIC_BYTES = 6
const COMMANDS_PER_STEP = 64

/** What carries out the commands of a log. */
export interface CommandRunner {
  /** Each file starts in database 0. */
  startFile(): void
  /** Throws a `Fault`. MULTI and EXEC never come here. */
  run(words: Bytes[]): void
}

export interface LogReadOptions extends JobControl {
  /** Keeps what comes before any damage, and reports the failure in place of rejecting. */
  salvage?: boolean
  /** Runs the commands of a last transaction that has no EXEC yet. */
  runsOpenTransaction?: boolean
}

/** The end of a log that a crash left unfinished. It was not run. */
export interface TornTail {
  path: string
  offset: number
  bytes: number
}

export interface LogReport {
  commands: number
  /** Keys and records of the snapshot that the store cannot hold. The notices name them. */
  skipped: number
  notices: string[]
  tornTail?: TornTail
  /** The log ends with its clock off real time. */
  clockWasOff?: boolean
  /** Only with `salvage`. */
  failure?: SnapshotError
}

/**
 * Reads an append-only file, a manifest or the folder that holds one into an empty keyspace, and changes no file.
 * Nothing expires meanwhile, since the log itself says what did. Its times are moved from its own clock to the
 * keyspace's. Rejects with a `SnapshotError` for damage.
 */
export async function readAppendLog(
  target: Keyspace,
  path: string,
  runner: CommandRunner,
  options: LogReadOptions,
): Promise<LogReport> {
  const { keepsExpired } = target
  const report: LogReport = { commands: 0, skipped: 0, notices: [] }
  target.keepsExpired = true
  const reader = new LogReader(target, runner, options, report)
  try {
    await reader.read(await partsOf(path))
  } catch (error) {
    if (options.salvage && error instanceof SnapshotError) report.failure = error
    else {
      target.flush()
      throw error
    }
  } finally {
    target.keepsExpired = keepsExpired
  }
  const realTime = target.clock.real.now()
  shiftTimes(target, timeBy(target.clock.setting, realTime) - timeBy(reader.clock, realTime))
  if (!isRealTime(reader.clock)) report.clockWasOff = true
  return report
}

async function partsOf(path: string): Promise<string[]> {
  const manifest = (await stat(path)).isDirectory() ? await manifestIn(path) : path
  if (!manifest.endsWith('.manifest')) return [path]
  const files = filesOf(parseManifest(await readFile(manifest), basename(manifest)))
  return files.map(({ name }) => join(dirname(manifest), name))
}

async function manifestIn(folder: string): Promise<string> {
  // Redis writes a new manifest under a name that starts with `temp-`.
  const names = (await readdir(folder)).filter((name) => /^(?!temp-).*\.manifest$/.test(name))
  if (names.length === 1) return join(folder, names[0]!)
  const fault = damaged(`it should hold one .manifest file, and holds ${names.length}`)
  throw new SnapshotError(basename(folder), fault, 0, undefined, true)
}

type LogEntry = Bytes[] | ClockSetting

class LogReader {
  /** As far as the log has been read. */
  clock = REAL_TIME
  private readonly slices: Slices
  private totalBytes = 0
  private bytesBeforeFile = 0
  private offset = 0

  constructor(
    private readonly target: Keyspace,
    private readonly runner: CommandRunner,
    private readonly options: LogReadOptions,
    private readonly report: LogReport,
  ) {
    this.slices = new Slices(options, () => ({ fraction: this.fractionAt(this.offset), keys: target.size }))
  }

  async read(paths: string[]): Promise<void> {
    const sizes = await Promise.all(paths.map(sizeIfPresent))
    this.totalBytes = sizes.reduce<number>((total, size = 0) => total + size, 0)
    for (const [index, path] of paths.entries()) {
      const size = sizes[index]
      if (size === undefined)
        throw new SnapshotError(basename(path), damaged('the file is missing'), 0, undefined, true)
      const file = await open(path)
      try {
        const end = await this.runCommands(
          file,
          index === 0 ? await this.readBase(file, path, size) : 0,
          size,
        )
        this.offset = end
        this.bytesBeforeFile += size
        if (end === size) continue
        if (this.bytesBeforeFile < this.totalBytes)
          throw new Fault('truncated', 'it ends inside a command or a transaction, and a later file goes on')
        this.report.tornTail = { path, offset: end, bytes: size - end }
      } catch (error) {
        throw error instanceof Fault
          ? new SnapshotError(basename(path), error, this.offset, undefined)
          : error
      } finally {
        await file.close()
      }
    }
  }

  private fractionAt(offset: number): number {
    return (this.bytesBeforeFile + offset) / Math.max(this.totalBytes, 1)
  }

  /** Reads the snapshot that the file may start with, and returns where its commands start. */
  private async readBase(file: FileHandle, path: string, size: number): Promise<number> {
    const start = await readRange(file, 0, Math.min(size, MAGIC_BYTES))
    if (!path.endsWith('.rdb') && !SNAPSHOT_MAGIC.test(start.toString())) return 0
    const { signal, salvage, onProgress } = this.options
    const { bytes, skipped, notices, failure } = await readSnapshot(this.target, path, {
      signal,
      salvage,
      isPreamble: true,
      onProgress: ({ fraction, keys }) => onProgress?.({ fraction: this.fractionAt(fraction * size), keys }),
    })
    Object.assign(this.report, { skipped, notices })
    if (failure) throw failure
    return bytes
  }

  /** Returns where the last whole command or transaction ends. */
  private async runCommands(file: FileHandle, start: number, size: number): Promise<number> {
    const reader = await CommandReader.open(file, start, size)
    let transaction: { start: number; commands: [offset: number, entry: LogEntry][] } | undefined
    this.runner.startFile()
    for (;;) {
      const offset = (this.offset = reader.offset)
      const entry = reader.next()
      if (!entry) {
        if (await reader.fill()) continue
        return transaction?.start ?? reader.offset
      }
      const name =
        Array.isArray(entry) && entry.length === 1 ? entry[0]!.excerpt(MAGIC_BYTES).toUpperCase() : ''
      if (name === 'MULTI') {
        if (transaction) throw damaged('a transaction starts inside another')
        transaction = { start: offset, commands: [] }
      } else if (name === 'EXEC') {
        if (!transaction) throw damaged('a transaction ends that never began')
        for (const command of transaction.commands) if (this.run(...command)) await this.slices.next()
        transaction = undefined
      } else if (transaction && !this.options.runsOpenTransaction) transaction.commands.push([offset, entry])
      else if (this.run(offset, entry)) await this.slices.next()
    }
  }

  /** Returns whether it is time to pause. */
  private run(offset: number, entry: LogEntry): boolean {
    this.offset = offset
    if (!Array.isArray(entry)) {
      this.clock = entry
      return false
    }
    if (this.clock === this.target.clock.setting) this.runner.run(entry)
    else this.runByLogClock(entry)
    return ++this.report.commands % COMMANDS_PER_STEP === 0 && this.slices.isOver
  }

  /** A command may hold a time against the clock, as XCLAIM does. */
  private runByLogClock(words: Bytes[]): void {
    const { target } = this
    const { setting } = target.clock
    target.clock.rebase(this.clock)
    target.readClock()
    try {
      this.runner.run(words)
    } finally {
      target.clock.rebase(setting)
      target.readClock()
    }
  }
}

async function sizeIfPresent(path: string): Promise<number | undefined> {
  try {
    return (await stat(path)).size
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
    throw error
  }
}
