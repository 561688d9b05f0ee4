import { chmod, mkdir, readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { lock } from 'proper-lockfile'
import {
  loadSnapshot,
  saveSnapshot,
  SnapshotError,
  UNFINISHED_FILE,
  writeAtomically,
  type Engine,
} from '../../engine'
import { explainingFailure } from './file-failure'
import { Refusal } from './refusal'

const storeFile = 'store.rdb'
const formatFile = 'keyglass-format'
const lockFile = 'keyglass.lock'
const format = 1

const folderPermissions = 0o700
const filePermissions = 0o600

/** The holder touches its lock each second. One that has rested longer than `stale` was left by a killed process. */
const lockTiming = { update: 1000, stale: 3000, retries: { retries: 45, factor: 1, minTimeout: 100 } }

/** Where the store is kept between runs. One process has it at a time. */
export class DataFolder {
  /** Fills the empty engine from the folder. Rejects with a message for the user, leaving the files as they were. */
  static open(directory: string, engine: Engine): Promise<DataFolder> {
    return explainingFailure(
      `Cannot use the data folder ${directory}`,
      DataFolder.lockAndLoad(directory, engine),
    )
  }

  private static async lockAndLoad(directory: string, engine: Engine): Promise<DataFolder> {
    await mkdir(directory, { recursive: true, mode: folderPermissions })
    const holding = new AbortController()
    const lost = new Refusal(
      'file',
      `Keyglass lost its lock on ${directory}. Export the store to keep its changes.`,
    )
    const unlock = await acquire(directory, () => holding.abort(lost))
    const folder = new DataFolder(directory, engine, holding.signal, unlock)
    try {
      await folder.load()
      return folder
    } catch (error) {
      await folder.close()
      throw error
    }
  }

  private constructor(
    readonly directory: string,
    private readonly engine: Engine,
    private readonly lockLost: AbortSignal,
    private readonly unlock: () => Promise<void>,
  ) {}

  /** A failure leaves the earlier file. */
  async save(): Promise<void> {
    this.lockLost.throwIfAborted()
    const path = join(this.directory, storeFile)
    const saving = saveSnapshot(this.engine.keyspace, path, {
      permissions: filePermissions,
      signal: this.lockLost,
    })
    await explainingFailure(`Cannot write ${path}`, saving)
  }

  async close(): Promise<void> {
    if (!this.lockLost.aborted) await this.unlock()
  }

  private async load(): Promise<void> {
    const { directory } = this
    const names = (await readdir(directory)).filter((name) => name !== lockFile)
    if (names.includes(formatFile)) await this.checkFormat()
    if (names.includes(storeFile)) await this.loadStore()
    if (!names.includes(formatFile)) {
      // A folder that holds other things too is the user's to protect.
      if (names.length === 0) await chmod(directory, folderPermissions)
      await writeAtomically(join(directory, formatFile), filePermissions, (file) =>
        file.writeFile(`${format}\n`),
      )
    }
    for (const name of names) if (UNFINISHED_FILE.test(name)) await rm(join(directory, name))
  }

  private async checkFormat(): Promise<void> {
    const path = join(this.directory, formatFile)
    const found = Number(await readFile(path, 'utf8'))
    if (found === format) return
    throw new Error(
      found > format
        ? `${this.directory} was written by a newer Keyglass (format ${found}; this one reads ${format}). Update Keyglass, or name another --dir.`
        : `${path} is damaged: it should hold the folder's format number, ${format}.`,
    )
  }

  private async loadStore(): Promise<void> {
    const path = join(this.directory, storeFile)
    const refuse = (cause: string): Error =>
      new Error(
        `${cause}\nNothing was changed. Move ${path} away, or put a backup in its place, and start again.`,
      )
    const loading = loadSnapshot(this.engine.keyspace, path, { mode: 'merge' }).catch((error: unknown) => {
      throw error instanceof SnapshotError ? refuse(error.message) : error
    })
    const { skipped, notices } = await explainingFailure(`Cannot read ${path}`, loading)
    if (skipped > 0) throw refuse(`Saving would lose part of ${storeFile}. ${notices.join(' ')}`)
    for (const notice of notices) console.warn(notice)
  }
}

async function acquire(directory: string, onCompromised: () => void): Promise<() => Promise<void>> {
  try {
    return await lock(directory, { ...lockTiming, lockfilePath: join(directory, lockFile), onCompromised })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error
    throw new Error(
      `Another Keyglass is using the data folder ${directory}. Quit it, or start this one with --memory or another --dir.`,
      { cause: error },
    )
  }
}
