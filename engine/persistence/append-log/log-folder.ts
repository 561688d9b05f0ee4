import { existsSync } from 'node:fs'
import { mkdir, open, readdir, readFile, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { UNFINISHED_FILE, writeAtomically } from '../atomic-file'
import { LogWriter } from './log-writer'
import { filesOf, formatManifest, parseManifest, type LogFile, type Manifest } from './manifest'

// Redis's names, so that it and its tools take the folder as their own.
export const LOG_FOLDER = 'appendonlydir'
export const LOG_NAME = 'appendonly.aof'
export const SNAPSHOT_NAME = 'dump.rdb'
const MANIFEST_NAME = `${LOG_NAME}.manifest`
const PART_NAME = /^appendonly\.aof\.\d+\.(base\.rdb|incr\.aof)$/

export const PRIVATE_FOLDER = 0o700
export const PRIVATE_FILE = 0o600

/** A file for commands that is open, and that the manifest may not list yet. */
interface Increment {
  file: LogFile
  writer: LogWriter
}

/** The files of an append log. At every moment the manifest lists a whole log, and only it says which files count. */
export class LogFolder {
  baseBytes = 0
  /** Of the listed files before the last. */
  earlierBytes = 0
  private manifest: Manifest = { base: undefined, increments: [] }
  private lastUse: Promise<unknown> = Promise.resolve()

  constructor(readonly path: string) {}

  /** Whether there is anything to read. A first start that was cut short leaves only empty files. */
  async holdsLog(): Promise<boolean> {
    if (!existsSync(this.path)) return false
    const names = (await readdir(this.path)).filter((name) => !UNFINISHED_FILE.test(name))
    return (
      names.includes(MANIFEST_NAME) || (await this.sizeOf(names.filter((name) => PART_NAME.test(name)))) > 0
    )
  }

  async readManifest(): Promise<void> {
    this.manifest = parseManifest(await readFile(join(this.path, MANIFEST_NAME)), MANIFEST_NAME)
  }

  /** Opens the last file to go on with, or starts one. */
  async openLast(): Promise<LogWriter> {
    const last = this.manifest.increments.at(-1)
    if (!last) {
      const first = await this.createIncrement()
      await this.list(first.file)
      return first.writer
    }
    await this.tidy()
    const path = join(this.path, last.name)
    const file = await open(path, 'r+')
    return new LogWriter(path, file, (await file.stat()).size)
  }

  async createIncrement(): Promise<Increment> {
    await mkdir(this.path, { recursive: true, mode: PRIVATE_FOLDER })
    const file = following(this.manifest.increments.at(-1), 'incr.aof')
    const path = join(this.path, file.name)
    return { file, writer: new LogWriter(path, await open(path, 'w', PRIVATE_FILE), 0) }
  }

  list(increment: LogFile): Promise<void> {
    const { base, increments } = this.manifest
    return this.switchTo({ base, increments: [...increments, increment] })
  }

  /** Makes the log a new base, which `writeBase` must start on at once, and the one file that follows it. */
  async startOver(increment: LogFile, writeBase: (path: string) => Promise<unknown>): Promise<void> {
    const base = following(this.manifest.base, 'base.rdb')
    await writeBase(join(this.path, base.name))
    await this.switchTo({ base, increments: [increment] })
  }

  /** No file comes or goes while `use` runs. */
  exclusively<Result>(use: () => Promise<Result>): Promise<Result> {
    const result = this.lastUse.then(use)
    this.lastUse = result.catch(() => undefined)
    return result
  }

  private switchTo(manifest: Manifest): Promise<void> {
    return this.exclusively(async () => {
      const text = formatManifest(manifest)
      await writeAtomically(join(this.path, MANIFEST_NAME), PRIVATE_FILE, (file) => file.writeFile(text))
      this.manifest = manifest
      await this.tidy()
    })
  }

  /** Removes the files that no longer count, and measures the rest. */
  private async tidy(): Promise<void> {
    const listed = filesOf(this.manifest).map(({ name }) => name)
    for (const name of await readdir(this.path)) {
      if (UNFINISHED_FILE.test(name) || (PART_NAME.test(name) && !listed.includes(name)))
        await rm(join(this.path, name))
    }
    this.baseBytes = await this.sizeOf(listed.slice(0, this.manifest.base ? 1 : 0))
    this.earlierBytes = await this.sizeOf(listed.slice(0, -1))
  }

  private async sizeOf(names: string[]): Promise<number> {
    const files = await Promise.all(names.map((name) => stat(join(this.path, name))))
    return files.reduce((total, { size }) => total + size, 0)
  }
}

function following(previous: LogFile | undefined, ending: string): LogFile {
  const sequence = (previous?.sequence ?? 0) + 1
  return { name: `${LOG_NAME}.${sequence}.${ending}`, sequence }
}
