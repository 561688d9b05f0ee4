import { setImmediate, setTimeout } from 'node:timers/promises'
import {
  Bytes,
  matchesGlob,
  patternTooCostly,
  Turns,
  type Dispose,
  type KeyAtHand,
  type KeyChange,
} from '../../../../engine'
import { t } from '../../../../language'
import type { IndexState, KeyFilter } from '../../../api/keys'
import type { Source } from '../../../sources/source'
import { mirrorOf, type NameMirror } from '../../browsing/name-mirror'
import { batchMilliseconds } from '../../pacing/batched'
import { Paced } from '../../pacing/paced'
import { leaveThreadToApps, startSlice } from '../../pacing/slices'
import { Refusal } from '../../refusal'
import { patternOf, testOf, typeNameOf } from '../key-filter'
import { NameQueue } from '../name-queue'
import { scanKeys, typesOf, type KeyScan } from '../scan-keys'
import type { FolderTree } from './folder-tree'
import { RankedKeys } from './ranked-keys'
import { TreeBuild } from './tree-build'

/** Past this backlog the changes are dropped, and the keys are scanned again later. */
export const backlogLimitBytes = 16 * 2 ** 20
/** A flood has eased when one batch interval brings fewer new and removed keys than this. */
const easedBelow = 5000
/** A longer backlog is more than a moment's work, so the counts on show are no longer called exact. */
const behindAbove = 20_000
/** A build takes about as long for so many keys as applying one change does. */
const keysPerChange = 4
/** In milliseconds. Beside busy apps, a first count gets a quarter of the thread, and upkeep a twentieth. */
const longestRest = { firstCount: 12, upkeep: 80 }
const keysPerStep = 500

/**
 * The names of one database's keys that pass a filter. A build or a scan fills it, and the change feed keeps it
 * current: on the write path a new or removed name is only appended to a backlog.
 *
 * The backlog is never applied during a build, or while a page of the scan is on its way, so a change always
 * lands after what it may contradict, and the last word on a key is the true one.
 *
 * For a server, both the scan and the changes come from its mirror.
 */
export class KeyIndex {
  /** What windows see. While another is filled after a flood, it is the tree from before. */
  tree: FolderTree
  private filling: FolderTree
  private build: TreeBuild | null = null
  private scan: KeyScan | null = null
  private backlog = new NameQueue()
  private flooded = false
  /** Its pattern took too long, so some keys were never judged. */
  private hasGivenUp = false
  private arrivals = 0
  private working = false
  private disposed = false
  private readonly turns = new Turns()
  private readonly pattern: Bytes | null
  private readonly wantedType: KeyChange['type'] | null
  private readonly wake = new Paced(() => void this.work())
  private readonly unsubscribe: Dispose | undefined
  private readonly mirror: NameMirror | undefined

  constructor(
    private readonly source: Source,
    private readonly db: number,
    private readonly filter: KeyFilter,
    private readonly createTree: () => FolderTree,
    private readonly onChange: () => void,
  ) {
    this.tree = this.filling = createTree()
    this.mirror = mirrorOf(source, db)
    const pattern = patternOf(filter)
    this.pattern = pattern && Bytes.wrap(pattern)
    this.wantedType = typeNameOf(filter)
    this.startFilling()
    this.unsubscribe = this.mirror?.subscribe({
      nameChanged: (name, change) => {
        if (change !== 'touched' || filter.type || this.filling instanceof RankedKeys)
          this.enqueue(name, change !== 'removed')
      },
      stateChanged: onChange,
    })
    this.unsubscribe ??= source.changes?.subscribe({
      keyChanged: (change) => this.note(change),
      databaseChanged: (changed) => {
        if (changed !== db) return
        this.startOver()
        this.tree = this.filling
        onChange()
        this.wake.request()
      },
    })
    this.wake.request()
  }

  get state(): IndexState {
    if (this.flooded) return 'behind'
    if (this.isCounting) return 'counting'
    return this.backlog.length > behindAbove ? 'behind' : 'exact'
  }

  /** A build has met more keys than its tree shows. */
  get keyCount(): number {
    return Math.max(this.tree.keyCount, this.build?.keyCount ?? 0)
  }

  /** Does one slice of what is due. That is all of it, unless the database is large or very busy. */
  async catchUp(): Promise<void> {
    if (this.mirror) await this.mirror.catchUp()
    return this.inTurn(async () => {
      await this.advance()
      if (this.hasWork && !this.disposed) this.wake.request()
    })
  }

  async finishCounting(signal?: AbortSignal): Promise<void> {
    if (this.flooded && this.source.keyspace) this.startOver()
    while (this.state === 'counting' && !this.disposed) {
      await this.workOneSlice()
      signal?.throwIfAborted()
    }
  }

  /** Lets `read` take its time over a tree that has every change so far, and holds still meanwhile. */
  readExact<Result>(read: (tree: FolderTree) => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      await this.advance()
      // Changes that arrive from here on are not waited for, or a busy store would never let this end.
      for (let due = this.backlog.length; due > 0 && this.isComplete; due -= keysPerStep) {
        await this.applyBacklog()
        await setImmediate()
      }
      if (this.isComplete) return read(this.tree)
      throw new Refusal('unavailable', t('The keys are still being counted. Try again once the count is in.'))
    })
  }

  dispose(): void {
    this.disposed = true
    this.unsubscribe?.()
    this.wake.cancel()
  }

  private get isBuildQuicker(): boolean {
    const { length } = this.backlog
    return (
      length > behindAbove &&
      length * keysPerChange > (this.source.keyspace?.databases[this.db]!.size ?? Infinity)
    )
  }

  private get isCounting(): boolean {
    const { build, scan, mirror, backlog } = this
    return !!(build ?? scan) || (!!mirror && (mirror.isPartial || backlog.length > keysPerStep))
  }

  /** But for the backlog. */
  private get isComplete(): boolean {
    return !this.flooded && !this.isCounting
  }

  private get hasWork(): boolean {
    return (
      this.flooded || !!(this.build ?? this.scan) || this.backlog.length > 0 || this.unmeasured !== undefined
    )
  }

  private get unmeasured(): RankedKeys | undefined {
    return this.filling instanceof RankedKeys && this.filling.isDue ? this.filling : undefined
  }

  private note({ db, key, effect, type, overwrote }: KeyChange): void {
    if (db !== this.db) return
    const wanted = this.wantedType
    const passes = wanted === null || wanted === type
    const passed = wanted === null || wanted === (overwrote ?? type)
    const isMereWrite = effect === 'updated' && passes === passed && wanted !== 'opaque'
    if (isMereWrite ? !(passes && this.filling instanceof RankedKeys) : !passes && !passed) return
    this.enqueue(key, passes && effect !== 'removed')
  }

  private enqueue(key: Bytes, belongs: boolean): void {
    this.arrivals++
    if (this.flooded) return
    if (this.backlog.byteLength + key.length > backlogLimitBytes || this.isBuildQuicker) {
      this.flooded = true
      this.backlog = new NameQueue()
    } else this.backlog.push(key, belongs)
    this.wake.request()
  }

  private startFilling(): void {
    const { source, db, filter } = this
    const passes = testOf(filter)
    if (source.keyspace && passes) {
      // The feed tells when an expired key goes, but a snapshot's is silent.
      const wants = source.isReadOnly ? (key: KeyAtHand) => !key.hasExpired && passes(key) : passes
      this.build = new TreeBuild(source.keyspace, db, wants, this.filling, this.createTree())
    } else this.scan = this.mirror?.scan(filter) ?? scanKeys(source, db, filter)
  }

  private startOver(): void {
    this.filling = this.createTree()
    this.startFilling()
    this.backlog = new NameQueue()
    this.flooded = false
  }

  private async work(): Promise<void> {
    if (this.working) return
    this.working = true
    try {
      while (!this.disposed && this.hasWork) {
        if (this.flooded && !this.build) await this.waitOutFlood()
        else await this.workOneSlice()
      }
    } catch {
      // The window asks again, and its own call to `catchUp` brings it the cause.
      this.onChange()
    } finally {
      this.working = false
    }
  }

  private async workOneSlice(): Promise<void> {
    await this.inTurn(() => this.advance())
    this.arrivals = 0
    // What trickles in after the backlog has run dry waits for the next batch.
    if (!this.hasWork) return
    await setImmediate()
    if (this.arrivals === 0) return
    const isFirstCount = this.tree === (this.build?.preview ?? (this.scan && this.filling))
    await leaveThreadToApps(longestRest[isFirstCount ? 'firstCount' : 'upkeep'], () => this.arrivals)
  }

  private async waitOutFlood(): Promise<void> {
    this.onChange()
    this.arrivals = 0
    await setTimeout(batchMilliseconds)
    // Builds are cheap enough to follow one another, each with a newer picture, for as long as the flood lasts.
    if (this.flooded && (this.source.keyspace || this.arrivals < easedBelow)) this.startOver()
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.turns.take(async () => {
      await this.source.whenSettled?.()
      return task()
    })
  }

  private async advance(): Promise<void> {
    if (this.hasGivenUp) throw patternTooCostly
    await this.advanceOneSlice().catch((error: unknown) => {
      this.hasGivenUp = error === patternTooCostly
      throw error
    })
  }

  private async advanceOneSlice(): Promise<void> {
    const isOver = startSlice()
    while (!isOver()) {
      if (this.build) this.buildOn(this.build)
      else if (this.flooded) return
      else if (this.backlog.length > 0) await this.applyBacklog()
      else if (this.scan) await this.scanOnePage(this.scan)
      else if (this.unmeasured) await this.measure()
      else return
    }
  }

  private buildOn(build: TreeBuild): void {
    if (build.step()) {
      this.build = null
      this.tree = this.filling
    } else if (this.tree.keyCount === 0 || this.tree === this.filling) this.tree = build.preview
    this.onChange()
  }

  private async applyBacklog(): Promise<void> {
    const { backlog, filling, pattern, state } = this
    const changes = Array.from({ length: Math.min(keysPerStep, backlog.length) }, () =>
      backlog.shift()!,
    ).filter(({ name }) => !pattern || matchesGlob(pattern, name))
    const asksTypes = this.mirror ? this.wantedType !== null : this.wantedType === 'opaque'
    const keys = asksTypes && changes.map(({ name }) => name.view())
    const types = keys && (await (this.mirror?.typesOf(keys) ?? typesOf(this.source, this.db, keys)))
    const applied = changes.filter(({ name, marked }, at) =>
      (types ? types[at] === this.filter.type : marked) ? filling.add(name) : filling.remove(name),
    )
    await this.measure()
    if (applied.length > 0 || this.state !== state) this.onChange()
  }

  private async scanOnePage(scan: KeyScan): Promise<void> {
    const { filling } = this
    for (const name of await scan.next(keysPerStep)) filling.add(Bytes.wrap(name))
    await this.measure()
    if (scan === this.scan && scan.isDone) {
      this.scan = null
      this.tree = filling
    }
    this.onChange()
  }

  private async measure(): Promise<void> {
    if (await this.unmeasured?.measureSome()) this.onChange()
  }
}
