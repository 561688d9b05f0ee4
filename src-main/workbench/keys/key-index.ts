import { setImmediate, setTimeout } from 'node:timers/promises'
import { Bytes, matchesGlob, Turns, type Dispose, type KeyChange } from '../../../engine'
import { t } from '../../../language'
import type { IndexState, KeyFilter } from '../../api/keys'
import type { Source } from '../../sources/source'
import { mirrorOf, type NameMirror } from '../browsing/name-mirror'
import { Refusal } from '../refusal'
import { Batched, batchMilliseconds } from './batched'
import { isKeyType } from './describe-key'
import type { FolderTree } from './folder-tree'
import { patternOf } from './key-filter'
import { NameQueue } from './name-queue'
import { RankedKeys } from './ranked-keys'
import { scanKeys, typesOf, type KeyScan } from './scan-keys'
import { startSlice } from './slices'

/** Past this backlog the changes are dropped, and the keys are scanned again later. */
export const backlogLimitBytes = 16 * 2 ** 20
/** A flood has eased when one batch interval brings fewer new and removed keys than this. */
const easedBelow = 5000
/** When more keys than this come or go between two slices, the index rests and leaves the thread to apps. */
const busyAbove = 100
const restMilliseconds = 12
const keysPerStep = 500

/**
 * The names of one database's keys that pass a filter. A scan fills it, and the change feed keeps it current:
 * on the write path a new or removed name is only appended to a backlog.
 *
 * The backlog is never applied while a page of the scan is on its way, so a change always lands after the
 * page that it may contradict, and the last word on a key is the true one.
 *
 * For a server, both the scan and the changes come from its mirror.
 */
export class KeyIndex {
  /** What windows see. During a scan after a flood, it is the tree from before. */
  tree: FolderTree
  private filling: FolderTree
  private scan: KeyScan | null
  private backlog = new NameQueue()
  private flooded = false
  private arrivals = 0
  private working = false
  private disposed = false
  private readonly turns = new Turns()
  private readonly pattern: Bytes | null
  /** As the change feed names it, which does not tell one opaque type from another. */
  private readonly wantedType: KeyChange['type'] | null
  private readonly wake = new Batched(() => void this.work())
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
    this.scan = this.startScan()
    const pattern = patternOf(filter)
    this.pattern = pattern && Bytes.wrap(pattern)
    this.wantedType = filter.type && (isKeyType(filter.type) ? filter.type : 'opaque')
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
        this.wake.request()
      },
    })
    this.wake.request()
  }

  get state(): IndexState {
    const isCounting =
      this.scan || this.mirror?.isPartial || (this.mirror && this.backlog.length > keysPerStep)
    return this.flooded ? 'behind' : isCounting ? 'counting' : 'exact'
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
      for (let due = this.backlog.length; due > 0 && this.state === 'exact'; due -= keysPerStep) {
        await this.applyBacklog()
        await setImmediate()
      }
      if (this.state === 'exact') return read(this.tree)
      throw new Refusal('unavailable', t('The keys are still being counted. Try again once the count is in.'))
    })
  }

  dispose(): void {
    this.disposed = true
    this.unsubscribe?.()
    this.wake.cancel()
  }

  private get hasWork(): boolean {
    return this.flooded || this.scan !== null || this.backlog.length > 0 || this.unmeasured !== undefined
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
    if (this.backlog.byteLength + key.length > backlogLimitBytes) {
      this.flooded = true
      this.backlog = new NameQueue()
    } else this.backlog.push(key, belongs)
    this.wake.request()
  }

  private startScan(): KeyScan {
    return this.mirror?.scan(this.filter) ?? scanKeys(this.source, this.db, this.filter)
  }

  private startOver(): void {
    this.filling = this.createTree()
    this.scan = this.startScan()
    this.backlog = new NameQueue()
    this.flooded = false
  }

  private async work(): Promise<void> {
    if (this.working) return
    this.working = true
    try {
      while (!this.disposed && this.hasWork) {
        this.arrivals = 0
        if (this.flooded) await this.waitOutFlood()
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
    // What trickles in after the backlog has run dry waits for the next batch.
    if (!this.hasWork) return
    await setImmediate()
    if (this.arrivals > busyAbove) await setTimeout(restMilliseconds)
  }

  private async waitOutFlood(): Promise<void> {
    this.onChange()
    await setTimeout(batchMilliseconds)
    if (this.flooded && this.arrivals < easedBelow) this.startOver()
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.turns.take(async () => {
      await this.source.whenSettled?.()
      return task()
    })
  }

  private async advance(): Promise<void> {
    const isOver = startSlice()
    while (!this.flooded && !isOver()) {
      if (this.backlog.length > 0) await this.applyBacklog()
      else if (this.scan) await this.scanOnePage(this.scan)
      else if (this.unmeasured) await this.measure()
      else return
    }
  }

  private async applyBacklog(): Promise<void> {
    const { backlog, filling, pattern } = this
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
    if (applied.length > 0) this.onChange()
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
