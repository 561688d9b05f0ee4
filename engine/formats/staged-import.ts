import { Bytes } from '../base/bytes'
import { OverMaxmemory } from '../base/out-of-memory'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import { InertShelf } from '../keyspace/library-shelf'
import { shiftTimes } from '../keyspace/time-shift'
import { NO_BLOCK } from '../memory/heap'
import { Census } from '../persistence/census'
import { crossingLead } from '../persistence/crossings'
import { indexBytesOf, removeKey, walkKeys } from '../persistence/key-walk'
import { commitStaging } from '../persistence/load'
import type { ReadReport } from '../persistence/read'
import type { JobControl } from '../persistence/work'
import { HashValue, NEVER } from '../values/hash'
import type { Value } from '../values/value'
import { valueAt } from '../values/value-types'
import { readDataFile } from './data-file'
import {
  expiredFieldsOf,
  ImportPlan,
  type ImportChoices,
  type ImportingStore,
  type ImportTally,
} from './import-plan'
import { KeyReceiver } from './key-receiver'

/** A file that has been read beside the store's data. It holds memory until `commit` or `dispose`. */
export class StagedImport {
  private readonly live: Keyspace
  private readonly staging: Keyspace
  private readonly disposal = new AbortController()
  report!: ReadReport
  /** Of a file. Keys from a server are not counted as they come. */
  private census: Census | undefined = undefined
  /** Of the store's heap. Until the file has been read and measured, any of it may be the file's. */
  private share = { bytes: Infinity }

  /** How far the file's times, which are real, have been moved to go by the store's clock. */
  private lead = 0

  private constructor(private readonly store: ImportingStore) {
    this.live = store.keyspace
    this.staging = this.live.createStaging()
    this.live.staged.add(this.share)
  }

  static async read(store: ImportingStore, path: string, control: JobControl = {}): Promise<StagedImport> {
    const staged = new StagedImport(store)
    try {
      const census = (staged.census = new Census())
      staged.report = await readDataFile(staged.staging, path, { ...control, keepExpired: true, census })
      staged.share.bytes = census.bytes + indexBytesOf(staged.staging)
      control.signal?.throwIfAborted()
      return staged
    } catch (error) {
      staged.dispose()
      throw error
    }
  }

  /** As `read`, for keys that `fill` gets from a server. */
  static async receive(
    store: ImportingStore,
    fill: (receiver: KeyReceiver) => Promise<ReadReport>,
  ): Promise<StagedImport> {
    const staged = new StagedImport(store)
    const receiver = new KeyReceiver(staged.staging)
    staged.live.staged.delete(staged.share)
    staged.live.staged.add((staged.share = receiver))
    try {
      staged.report = await fill(receiver)
      return staged
    } catch (error) {
      staged.dispose()
      throw error
    }
  }

  /** By database number. */
  get keyCounts(): number[] {
    return this.staging.databases.map(({ size }) => size)
  }

  /** What `commit` would do now. */
  async preview(choices: ImportChoices, control: JobControl = {}): Promise<ImportTally> {
    this.followClock()
    const plan = new ImportPlan(this.store, this.staging, choices)
    await walkKeys(this.staging, this.untilDisposed(control), (database, key, value) => {
      if (plan.admits(database, key, value)) plan.givesWay(database.index, key, value)
    })
    return plan.conclude()
  }

  /** Changes the store in one step at the end, or rejects and changes nothing. Either way the file is let go. */
  async commit(
    choices: ImportChoices,
    jobControl: JobControl = {},
  ): Promise<ImportTally & { notices: string[] }> {
    const { live, staging } = this
    const control = this.untilDisposed(jobControl)
    const { setting } = live.clock
    this.followClock(crossingLead(live.clock))
    const plan = new ImportPlan(this.store, staging, choices)
    try {
      await this.sift(plan, control)
      return await live.hold.whenFree(async () => {
        control.signal.throwIfAborted()
        if (live.clock.setting !== setting) this.followClock(crossingLead(live.clock))
        // Collisions are settled here, so that a key which an app has just made is seen too.
        for (const database of staging.databases) this.settleCollisions(database, plan)
        const tally = plan.conclude()
        if (tally.overLimit) throw new OverMaxmemory(tally.overLimit.neededBytes, tally.overLimit.maxmemory)
        const { libraries } = plan
        staging.libraries = new InertShelf()
        for (const source of libraries) staging.libraries.adopt(Bytes.of(source))
        const { from = 0, into = 0 } = choices.database ?? {}
        staging.swap(staging.databases[from]!, staging.databases[into]!)
        for (const database of plan.emptied) database.flush()
        const { notices } = await commitStaging(live, staging, this.report)
        return { ...tally, notices }
      })
    } finally {
      this.dispose()
    }
  }

  dispose(): void {
    this.disposal.abort(new Error('The file is no longer open for import.'))
    this.staging.flush()
    this.live.staged.delete(this.share)
  }

  /** Leaves only the keys that the plan admits. */
  private async sift(plan: ImportPlan, control: JobControl): Promise<void> {
    if (this.census && plan.admitsAll(this.census)) return
    await walkKeys(this.staging, control, (database, key, value) => {
      if (plan.admits(database, key, value)) settleExpiries(database, key, value, plan)
      else removeKey(database, key, value)
    })
  }

  private followClock(lead = this.live.clock.lead): void {
    shiftTimes(this.staging, lead - this.lead)
    this.lead = lead
  }

  /** Goes through the smaller side, since nothing else runs meanwhile. */
  private settleCollisions(database: Database, plan: ImportPlan): void {
    const { space } = this.staging
    const { cells } = database.table
    const rivals = plan.rivalsOf(database.index)?.cells
    if (!rivals) return
    const losers: Value[] = []
    const smaller = rivals.size < cells.size ? rivals : cells
    smaller.forEach((found) => {
      const key = space.cells.name(found)
      const cell = cells.find(key)
      const value = cell === NO_BLOCK ? undefined : valueAt(space, cell)
      if (value && plan.givesWay(database.index, key, value)) losers.push(value)
    })
    for (const value of losers) removeKey(database, space.cells.name(value.cell), value)
  }

  private untilDisposed({ signal, onProgress }: JobControl): JobControl & { signal: AbortSignal } {
    return { onProgress, signal: AbortSignal.any([...(signal ? [signal] : []), this.disposal.signal]) }
  }
}

/** Of a key that is admitted: its time can have passed only if it is to be revived. */
function settleExpiries({ table }: Database, key: Bytes, value: Value, { now, choices }: ImportPlan): void {
  if (table.deadlines.timeOf(value.cell) < now) table.deadlines.delete(value.cell)
  if (!(value instanceof HashValue) || value.earliestMemberExpiry >= now) return
  if (choices.revive) for (const field of expiredFieldsOf(value, now)) value.setExpiry(field, NEVER)
  else value.expireMembers(now, Infinity)
  table.scheduleMemberExpiry(key, value.earliestMemberExpiry)
}
