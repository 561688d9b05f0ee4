import { createHash } from 'node:crypto'
import { Turns } from '../../base/turns'
import type { Asker, CheckpointInfo, CheckpointService } from '../../commands/time/services'
import type { Cause, Keyspace } from '../../keyspace/keyspace'
import { shiftTimes } from '../../keyspace/time-shift'
import { readLabel, type Label } from '../../persistence/checkpoints/label'
import { FolderShelf, MemoryShelf, type Shelf } from '../../persistence/checkpoints/shelf'
import type { JobControl } from '../../persistence/work'
import { causeOf } from '../durability/disk-failure'
import type { Store } from '../store'
import { readCheckpoint, replaceKeys, replaceLibraries, writeCheckpoint } from './checkpoint-io'
import { Listeners } from './listeners'
import { changeDurably, restate } from './logged-change'
import { SecondCopy } from './second-copy'
import { TimeError } from './time-error'

export const LONGEST_CHECKPOINT_NAME = 256
export const MOST_CHECKPOINTS = 1000
const AUTOMATIC = 'automatic-'

/** A checkpoint without a name, for undo. It is in no list, and lasts until it is discarded or the store stops. */
export interface AutomaticCheckpoint {
  readonly bytes: number
  /** `StoreClock.shifted` when it was taken. */
  readonly shifted: number
  /** Fills an empty keyspace, with the deadlines that the keys had. */
  readInto(target: Keyspace, control: JobControl): Promise<unknown>
  discard(): Promise<void>
}

interface Entry {
  /** Undefined if the file's start is damaged, and so its name unknown. It can still be replaced and deleted. */
  info: CheckpointInfo | undefined
  /** `StoreClock.shifted` when the store's deadlines were the file's. */
  shifted: number
}

/** With `StoreClock.shifted` at that instant. */
interface Written {
  info: CheckpointInfo
  shifted: number
}

/** States of the whole store to return to. One thing is done with them at a time, in the order of asking. */
export class Checkpoints extends Listeners implements CheckpointService {
  private shelf: Shelf = new MemoryShelf()
  /** By id. */
  private readonly named = new Map<string, Entry>()
  private readonly automatic = new Set<string>()
  private automaticCount = 0
  private readonly turns = new Turns()
  private readonly closing = new AbortController()

  constructor(private readonly store: Store) {
    super()
  }

  /** Keeps them in the data folder from now on, and finds those that are there. */
  async keepIn(directory: string): Promise<void> {
    const shelf = (this.shelf = new FolderShelf(directory))
    for (const id of await shelf.ids()) {
      if (id.startsWith(AUTOMATIC)) await shelf.remove(id)
      else {
        const reading = shelf.read(id, async (source) => infoOf(await readLabel(source), source.size))
        const info = await reading.catch(() => undefined)
        this.named.set(id, { info: info && idOf(info.name) === id ? info : undefined, shifted: 0 })
      }
    }
    this.changed()
  }

  /** The oldest first. */
  list(): CheckpointInfo[] {
    return [...this.named.values()].flatMap(({ info }) => info ?? []).sort((a, b) => a.savedAt - b.savedAt)
  }

  /** Takes the place of any with this name. */
  save(name: string, control: JobControl = {}): Promise<CheckpointInfo> {
    return this.inTurn(control, async (control) => {
      const id = idOf(checked(name))
      if (this.named.size >= MOST_CHECKPOINTS && !this.named.has(id))
        throw new TimeError(
          'too-many',
          `There are ${MOST_CHECKPOINTS} checkpoints already. Delete one first.`,
        )
      const { info, shifted } = await this.write(id, name, control)
      this.named.delete(id)
      this.named.set(id, { info, shifted })
      this.changed()
      return info
    })
  }

  /** Keys come back with the time to live that they had left. It has resolved once a kill would not undo it. */
  restore(name: string, { client, ...control }: JobControl & Asker = {}): Promise<void> {
    return this.inTurn(control, (control) => {
      const [id, entry] = this.find(name)
      return this.bringBack(id, { action: 'restore', checkpoint: name, client }, control, ({ clockTime }) => {
        const shift = this.store.keyspace.operation.now - clockTime
        entry.shifted = this.store.keyspace.clock.shifted - shift
        return shift
      })
    })
  }

  /** Resolves to whether there was one. */
  delete(name: string): Promise<boolean> {
    return this.inTurn({}, async () => {
      const id = idOf(checked(name))
      if (!this.named.has(id)) return false
      await this.shelf.remove(id).catch((error: unknown) => {
        throw new TimeError('disk', `The checkpoint cannot be deleted: ${causeOf(error)}.`, causeOf(error))
      })
      this.named.delete(id)
      this.changed()
      return true
    })
  }

  /** Fills another store's empty keyspace, to compare. A key that nobody has touched has the same deadline in both. */
  readInto(target: Keyspace, name: string, control: JobControl = {}): Promise<void> {
    return this.inTurn(control, async (control) => {
      const [id, { shifted }] = this.find(name)
      await readCheckpoint(target, this.shelf, id, control)
      shiftTimes(target, this.store.keyspace.clock.shifted - shifted)
    })
  }

  takeAutomatic(control: JobControl = {}): Promise<AutomaticCheckpoint> {
    return this.inTurn(control, async (control) => {
      const id = `${AUTOMATIC}${++this.automaticCount}`
      const { info, shifted } = await this.write(id, '', control)
      this.automatic.add(id)
      return {
        bytes: info.bytes,
        shifted,
        readInto: (target, control) =>
          this.inTurn(control, (control) => readCheckpoint(target, this.shelf, id, control)),
        discard: () => this.turns.take(() => this.discard(id)),
      }
    })
  }

  /** Ends what is under way, and discards the automatic ones. */
  async close(): Promise<void> {
    this.closing.abort(new Error('The store is closing.'))
    await this.turns.take(async () => {
      for (const id of this.automatic) await this.discard(id)
    })
  }

  private async discard(id: string): Promise<void> {
    // The next start clears away a file that cannot be removed now.
    if (this.automatic.delete(id)) await this.shelf.remove(id).catch(() => undefined)
  }

  private find(name: string): [id: string, entry: Entry] {
    const id = idOf(checked(name))
    const entry = this.named.get(id)
    if (!entry) throw new TimeError('missing', `There is no checkpoint named ${JSON.stringify(name)}.`)
    return [id, entry]
  }

  private async write(id: string, name: string, control: JobControl): Promise<Written> {
    const { keyspace } = this.store
    return keyspace.hold.whenFree(async () => {
      const { shifted } = keyspace.clock
      const written = await writeCheckpoint(keyspace, this.shelf, { id, name }, control)
      return { shifted, info: infoOf(written, written.bytes) }
    })
  }

  /** `settleTime` is called at the moment of the change, and says by how much the file's times must move. */
  private async bringBack(
    id: string,
    cause: Cause,
    control: JobControl,
    settleTime: (label: Label) => number,
  ): Promise<void> {
    const { store } = this
    const copy = new SecondCopy(store)
    const staging = copy.keyspace
    try {
      const label = await copy.fill((target) => readCheckpoint(target, this.shelf, id, control), control)
      copy.expectRoom((_, bytesOfCopy) => bytesOfCopy)
      await changeDurably(store, cause, () => {
        control.signal?.throwIfAborted()
        restate(store, () => {
          replaceLibraries(store, staging.libraries.sources)
          replaceKeys(store, staging, () => shiftTimes(staging, settleTime(label)))
        })
      })
    } finally {
      await copy.release()
    }
  }

  private inTurn<Result>(
    { signal, onProgress }: JobControl,
    work: (control: JobControl) => Promise<Result>,
  ): Promise<Result> {
    const ending = signal ? AbortSignal.any([signal, this.closing.signal]) : this.closing.signal
    return this.turns.take(() => {
      ending.throwIfAborted()
      return work({ signal: ending, onProgress })
    })
  }
}

function checked(name: string): string {
  if (name !== '' && Buffer.byteLength(name) <= LONGEST_CHECKPOINT_NAME) return name
  throw new TimeError('bad-name', `A checkpoint's name is 1 to ${LONGEST_CHECKPOINT_NAME} bytes of text.`)
}

/** So that no name is ever part of a path. */
function idOf(name: string): string {
  return `named-${createHash('sha256').update(name).digest('hex').slice(0, 32)}`
}

function infoOf({ name, savedAt, keys }: Label, bytes: number): CheckpointInfo {
  return { name, savedAt, keys, bytes }
}
