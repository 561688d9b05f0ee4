import { chmod, mkdir, readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import {
  DamagedLogError,
  LOG_FOLDER,
  PRIVATE_FILE,
  PRIVATE_FOLDER,
  SNAPSHOT_NAME,
  UNFINISHED_FILE,
  writeAtomically,
  type Engine,
  type OpenedLog,
} from '../../../engine'
import { t } from '../../../language'
import type { SaveState } from '../../api/store'
import { explainingFailure } from '../file-failure'
import { Refusal } from '../refusal'
import { LOCK_FILE, lockFolder, type Unlock } from './folder-lock'

const formatFile = 'keyglass-format'
const format = 1

/** Where the store is kept between runs. One process has it at a time. */
export class DataFolder {
  /** Why the log could not be read, naming the file and the place. The store is empty then. */
  damage: string | undefined
  private notices: string[] = []
  /** Read, but not yet written to. */
  private opened: OpenedLog | undefined

  /** Fills the empty engine from the folder, unless it finds `damage`. Rejects with a message for the user. */
  static open(directory: string, engine: Engine, recover: boolean): Promise<DataFolder> {
    const opening = DataFolder.lockAndRead(directory, engine, recover)
    return explainingFailure(t('Cannot use the data folder {folder}', { folder: directory }), opening)
  }

  private static async lockAndRead(directory: string, engine: Engine, recover: boolean): Promise<DataFolder> {
    await mkdir(directory, { recursive: true, mode: PRIVATE_FOLDER })
    const unlock = await lockFolder(directory)
    if (!unlock) {
      throw new Error(
        t(
          'Another Keyglass is using the data folder {folder}. Quit it, or start this one with --memory or another --dir.',
          { folder: directory },
        ),
      )
    }
    const folder = new DataFolder(directory, engine, unlock)
    try {
      await folder.claim()
      await folder.read(recover)
      return folder
    } catch (error) {
      await unlock()
      throw error
    }
  }

  private constructor(
    readonly directory: string,
    private readonly engine: Engine,
    private readonly unlock: Unlock,
  ) {}

  get state(): SaveState {
    const { directory, damage, notices } = this
    const { log } = this.engine
    if (damage !== undefined) return { state: 'damaged', directory, message: damage }
    if (log?.failure !== undefined)
      return { state: 'failed', directory, notices, message: describeLogFailure(directory, log.failure) }
    return { state: log?.isBehind ? 'saving' : 'saved', directory, notices }
  }

  /** Goes on from what can be read of a damaged log. */
  async recover(): Promise<void> {
    this.engine.keyspace.flush()
    await explainingFailure(
      t('Cannot recover the data folder {folder}', { folder: this.directory }),
      this.read(true),
    )
  }

  /** Logs every write from now on. Resolves once what the store holds already is on the disk. */
  async startLogging(): Promise<void> {
    this.opened?.start()
    this.opened = this.damage = undefined
    await this.sync()
  }

  /** Rejects with a message for the user unless every change so far is on the disk. */
  async sync(): Promise<void> {
    await this.engine.log?.sync().catch((error: unknown) => {
      throw new Refusal('file', describeLogFailure(this.directory, (error as Error).message))
    })
  }

  /** With `saves`, it writes dump.rdb too. */
  async close(saves = false): Promise<void> {
    try {
      await this.opened?.abandon()
      await this.engine.closeLog(saves)
    } catch (error) {
      const cause = (error as Error).message
      const message = t('The latest changes were not saved in {folder}: {cause}', {
        folder: this.directory,
        cause,
      })
      throw new Error(message, { cause: error })
    } finally {
      await this.unlock()
    }
  }

  private async read(recover: boolean): Promise<void> {
    try {
      this.opened = await this.engine.openLog({ recover })
    } catch (error) {
      if (!(error instanceof DamagedLogError)) throw error
      this.damage = error.message
      return
    }
    this.notices = this.opened.notices
    for (const notice of this.notices) console.log(notice)
    for (const name of await readdir(this.directory))
      if (UNFINISHED_FILE.test(name)) await rm(join(this.directory, name))
  }

  /** Makes sure that the folder is Keyglass's, or makes it so. */
  private async claim(): Promise<void> {
    const { directory } = this
    const names = (await readdir(directory)).filter((name) => !LOCK_FILE.test(name))
    if (names.includes(formatFile)) return this.checkFormat()
    const foreign = [LOG_FOLDER, SNAPSHOT_NAME].find((name) => names.includes(name))
    if (foreign) {
      throw new Error(
        t(
          "{folder} holds another server's {name}, which Keyglass would write over. Name another --dir, and bring the data in with --load {path}.",
          { folder: directory, name: foreign, path: join(directory, foreign) },
        ),
      )
    }
    // A folder that holds other things too is the user's to protect.
    if (names.length === 0) await chmod(directory, PRIVATE_FOLDER)
    await writeAtomically(join(directory, formatFile), PRIVATE_FILE, (file) => file.writeFile(`${format}\n`))
  }

  private async checkFormat(): Promise<void> {
    const path = join(this.directory, formatFile)
    const found = Number(await readFile(path, 'utf8'))
    if (found === format) return
    throw new Error(
      found > format
        ? t(
            '{folder} was written by a newer Keyglass (format {found}; this one reads {format}). Update Keyglass, or name another --dir.',
            { folder: this.directory, found, format },
          )
        : t("{path} is damaged: it should hold the folder's format number, {format}.", { path, format }),
    )
  }
}

export function describeLogFailure(directory: string, cause: string): string {
  return t('Cannot write to {folder}: {cause}.', { folder: join(directory, LOG_FOLDER), cause })
}
