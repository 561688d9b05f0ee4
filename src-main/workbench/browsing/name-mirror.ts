import { setImmediate } from 'node:timers/promises'
import { Bytes, Turns, type Dispose } from '../../../engine'
import type { ShownType } from '../../api/common'
import type { KeyFilter, ScanProgress } from '../../api/keys'
import type { Source } from '../../sources/source'
import { typeFrom } from '../keys/describe-key'
import { noFilter, patternOf } from '../keys/key-filter'
import { NameQueue } from '../keys/name-queue'
import { scanKeys, typesOf, type KeyScan } from '../keys/scan-keys'
import { Batched } from '../pacing/batched'
import { Effort } from '../pacing/effort'
import { readAllowed } from './abilities'
import { KnownNames } from './known-names'
import { newsOf, type KeyNews, type ServerNews } from './news'
import { Pace } from './pace'

const keysPerStep = 1000
/** Past this, doubts are dropped in favour of a scan. */
const mostDoubtBytes = 4 << 20
/** With notifications the count is always a little ahead. Only a flush, which has none, puts it this far off. */
const mostDrift = 0.05
const removals = new Set(['del', 'expired', 'evicted', 'rename_from', 'move_from'])
const firstName = Buffer.alloc(0)

interface MirrorListener {
  /** `touched`: it is still there, and may have another type or size. */
  nameChanged(name: Bytes, change: 'added' | 'removed' | 'touched'): void
  /** The first scan has ended, or has failed. */
  stateChanged(): void
}

const bySource = new WeakMap<Source, Map<number, NameMirror>>()

/** Undefined for a source in this process. It lasts as long as the source, so coming back to it costs no scan. */
export function mirrorOf(source: Source, db: number): NameMirror | undefined {
  const news = newsOf(source)
  if (!news) return undefined
  const byDb = bySource.get(source) ?? new Map<number, NameMirror>()
  if (!byDb.has(db)) bySource.set(source, byDb.set(db, new NameMirror(source, db, news)))
  return byDb.get(db)
}

/**
 * The names in one database of a server. Filters and layouts are worked out from it, at no cost to the server.
 * It scans only while it has a listener. News that contradicts it is a doubt, which is put to the server between
 * two pages of the scan, so that the last word on a key is the true one.
 */
export class NameMirror {
  /** The first scan has not ended. */
  isPartial = true
  private readonly names = new KnownNames()
  private readonly listeners = new Set<MirrorListener>()
  private readonly pace: Pace
  private readonly wake = new Batched(() => void this.work())
  private doubts = new NameQueue()
  private pass: { scan: KeyScan; passed: number; isThorough: boolean } | null = null
  private effort = new Effort()
  private isOutdated = false
  private isWorking = false
  private hasFailed = false
  private readonly turns = new Turns()
  /** By DBSIZE: the latest, and the one from before the last scan. */
  private count: number | undefined
  private scannedCount: number | undefined

  constructor(
    private readonly source: Source,
    private readonly db: number,
    private readonly news: ServerNews,
  ) {
    this.pace = new Pace(source)
    this.rescan()
    news.subscribe({
      keyTouched: (touched) => (touched.db ?? db) === db && this.note(touched),
      anyTouched: (changed, cause) => {
        if ((changed ?? db) !== db) return
        const hasJustBegun = this.pass !== null && this.pass.passed <= 5 * keysPerStep
        if (cause === 'own' || hasJustBegun) this.rescan()
        else this.isOutdated = true
      },
    })
  }

  get progress(): ScanProgress | null {
    const { pass, count } = this
    const isBrief = !this.isPartial && this.names.size <= keysPerStep
    if (!pass || isBrief) return null
    return { isFirst: this.isPartial, fraction: count ? Math.min(1, pass.passed / count) : 0 }
  }

  subscribe(listener: MirrorListener): Dispose {
    this.listeners.add(listener)
    this.wake.request()
    return () => void this.listeners.delete(listener)
  }

  /** Resolves once the first page is in, and the user's own writes too. Rejects if the scan cannot go on. */
  async catchUp(): Promise<void> {
    const isDue = (): boolean => this.hasFailed || this.pass?.passed === 0
    if (this.doubts.length === 0 && !isDue()) return
    await this.inTurn(async () => {
      await this.settleDoubts()
      if (isDue()) await this.scanOnePage()
    })
    this.wake.request()
  }

  /** Scans again if the count has moved, though never for more than a tenth of the time. */
  async poll(): Promise<void> {
    const [answer] = await readAllowed(this.source, this.db, [['DBSIZE']])
    const count = (this.count = answer === undefined ? undefined : Number(answer))
    const { size } = this.names
    const drift = count === undefined || count === this.scannedCount ? 0 : Math.abs(count - size)
    // One command lists a small database, which also finds a key that was renamed.
    const mayBeOff = this.news.isNotified ? drift > mostDrift * size : drift > 0 || size <= keysPerStep
    if (!this.pass && (mayBeOff || this.isOutdated) && this.effort.rest === 0) this.rescan()
    this.wake.request()
  }

  /** A thorough scan has every key's type and measure asked for again. */
  rescan(isThorough = false): void {
    this.pass = { scan: scanKeys(this.source, this.db, noFilter), passed: 0, isThorough }
    this.names.beginScan()
    this.effort = new Effort()
    this.isOutdated = false
    this.scannedCount = this.count
    this.wake.request()
  }

  /** Goes through the names that are known. Only a filter by type asks the server anything. */
  scan(filter: KeyFilter): KeyScan {
    const pattern = patternOf(filter)
    let from = firstName as Buffer
    const scan = {
      isDone: false,
      next: async (count: number): Promise<Buffer[]> => {
        const { found, next } = this.names.matching(from, count, pattern)
        const types = filter.type && (await this.typesOf(found))
        ;[from, scan.isDone] = [next ?? firstName, !next]
        return types ? found.filter((_, at) => types[at] === filter.type) : found
      },
    }
    return scan
  }

  /** Each type is asked for once, until its key is heard of again. */
  async typesOf(keys: Buffer[]): Promise<(ShownType | null)[]> {
    const known = keys.map((key) => (this.names.has(key) ? this.names.typeOf(key) : null))
    const unknown = keys.filter((_, at) => known[at] === undefined)
    if (unknown.length === 0) return known as ShownType[]
    const asked = await this.pace.step(() => typesOf(this.source, this.db, unknown))
    unknown.forEach((key, at) => asked[at] && this.names.has(key) && this.names.add(key, asked[at]))
    return known.map((type) => (type === undefined ? (asked.shift() ?? null) : type))
  }

  private note({ key, event }: KeyNews): void {
    const exists = event === null ? undefined : !removals.has(event)
    // A page that is on its way may still hold a key that has gone.
    const isCertain = exists === true || (exists === false && !this.pass)
    if (isCertain && this.doubts.length === 0) return this.apply(key, exists)
    if (this.doubts.byteLength < mostDoubtBytes) this.doubts.push(Bytes.wrap(key))
    else this.isOutdated = true
    this.wake.request()
  }

  private apply(key: Buffer, exists: boolean, type?: ShownType): void {
    if (exists) this.tell(key, this.names.add(key, type) ? 'added' : 'touched')
    else if (this.names.remove(key)) this.tell(key, 'removed')
  }

  private tell(key: Buffer, change: Parameters<MirrorListener['nameChanged']>[1]): void {
    for (const listener of this.listeners) listener.nameChanged(Bytes.wrap(key), change)
  }

  private async work(): Promise<void> {
    if (this.isWorking) return
    this.isWorking = true
    try {
      while (this.listeners.size > 0 && (this.pass || this.doubts.length > 0)) {
        const step = (): Promise<void> =>
          this.pace.step(() => this.inTurn(() => this.settleDoubts().then(() => this.scanOnePage())))
        // Steady doubts must not put off the next scan.
        await (this.pass ? this.effort.spend(step) : step())
      }
    } catch {
      // The window asks again, and its own call to `catchUp` brings it the cause.
      if (!this.hasFailed) for (const listener of this.listeners) listener.stateChanged()
      this.hasFailed = true
    } finally {
      this.isWorking = false
    }
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const result = this.turns.take(task)
    result.catch(() => (this.isOutdated = true))
    return result
  }

  private async settleDoubts(): Promise<void> {
    const length = Math.min(keysPerStep, this.doubts.length)
    if (length === 0) return
    const keys = Array.from({ length }, () => this.doubts.shift()!.name.view())
    const commands = keys.map((key) => ['TYPE', key])
    for (const [at, answer] of (await readAllowed(this.source, this.db, commands)).entries()) {
      const type = typeFrom(answer)
      if (answer !== undefined) this.apply(keys[at]!, type !== null, type ?? undefined)
    }
  }

  private async scanOnePage(): Promise<void> {
    const { pass, names } = this
    const page = await pass?.scan.next(keysPerStep)
    const wasFailing = this.hasFailed
    this.hasFailed = false
    if (wasFailing) for (const listener of this.listeners) listener.stateChanged()
    if (!page || !pass || pass !== this.pass) return
    pass.passed += Math.max(1, page.length)
    for (const key of page) {
      if (pass.isThorough) this.apply(key, true)
      else if (names.add(key, names.typeOf(key))) this.tell(key, 'added')
    }
    if (!pass.scan.isDone) return
    for (let from: Buffer | null = firstName; from && pass === this.pass; await setImmediate()) {
      const { found, next } = names.missed(from, keysPerStep)
      for (const key of found) this.apply(key, false)
      from = next
    }
    if (pass !== this.pass) return
    this.pass = null
    if (!this.isPartial) return
    this.isPartial = false
    for (const listener of this.listeners) listener.stateChanged()
  }
}
