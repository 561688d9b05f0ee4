import type { Dispose, Engine } from '../../engine'
import type { SaveState } from '../api/store'
import type { DataFolder } from './data-folder'

const shortestRest = 1000
/** A save can seem to take hours, if the machine slept through it. */
const longestRest = 5 * 60_000
/** Saving takes about a tenth of the time at most. */
const restPerSaveTime = 10

/** Keeps the data folder close behind the store. It polls, so that apps' writes pay nothing between saves. */
export class Autosave {
  private savedChanges: number
  private failure: string | undefined
  private saving: Promise<void> | undefined
  private cancelTimer: Dispose | undefined

  /** What the engine holds now is what the folder holds. */
  constructor(
    private readonly engine: Engine,
    private readonly folder: Pick<DataFolder, 'directory' | 'save'>,
  ) {
    this.savedChanges = this.changes
    engine.noteSave()()
  }

  get state(): SaveState {
    const { directory } = this.folder
    if (this.failure !== undefined) return { state: 'failed', directory, message: this.failure }
    return { state: this.saving ? 'saving' : this.isBehind ? 'unsaved' : 'saved', directory }
  }

  start(): void {
    this.restFor(shortestRest)
  }

  /** Saves what is still unsaved, unless told not to, and rejects if that fails. */
  async stop(save = true): Promise<void> {
    await this.saving
    this.cancelTimer?.()
    if (!save || !this.isBehind) return
    await this.save().catch((error: unknown) => {
      throw new Error(`The latest changes were not saved. ${(error as Error).message}`, { cause: error })
    })
  }

  private get changes(): number {
    return this.engine.status().changes
  }

  private get isBehind(): boolean {
    return this.changes !== this.savedChanges
  }

  private restFor(milliseconds: number): void {
    this.cancelTimer = this.engine.keyspace.clock.after(milliseconds, () => {
      // Not behind a stuck script: SHUTDOWN NOSAVE must be able to keep its writes off the disk.
      if (this.isBehind && !this.engine.keyspace.hold.isHeld) this.saving = this.saveInBackground()
      else this.restFor(shortestRest)
    })
  }

  private async saveInBackground(): Promise<void> {
    const { clock } = this.engine.keyspace
    const startedAt = clock.now()
    await this.save().catch((error: unknown) => {
      const { message } = error as Error
      if (message !== this.failure) console.error(`The store could not be saved. ${message}`)
      this.failure = message
    })
    this.saving = undefined
    this.restFor(Math.min(Math.max((clock.now() - startedAt) * restPerSaveTime, shortestRest), longestRest))
  }

  private async save(): Promise<void> {
    const { changes } = this
    const noteSuccess = this.engine.noteSave()
    await this.folder.save()
    noteSuccess()
    this.savedChanges = changes
    this.failure = undefined
  }
}
