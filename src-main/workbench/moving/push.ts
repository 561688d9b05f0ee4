import {
  Bytes,
  crossingLead,
  departureOf,
  hasTypeOf,
  MisfitList,
  standingOf,
  walkKeys,
  type Clock,
  type Departure,
  type JobControl,
  type Keyspace,
  type Target,
} from '../../../engine'
import { t } from '../../../language'
import type { PushPlan, PushReport } from '../../api/moving'
import type { ExportScope } from '../../api/snapshots'
import type { RemoteSource } from '../../sources/remote'
import { SourceError } from '../../sources/source'
import { PlannedKeys } from '../keys/bulk/planned-keys'
import { Refusal } from '../refusal'
import { inWindowWords } from '../transfer/misfit-words'
import { selectorOf } from '../transfer/scope-selector'
import { draftNameFor } from './draft-name'
import { KeyFailure, noteFailure } from './failures'
import { KeyWriter } from './key-writer'
import { allEnded, isRefusal, Pace, targetOf, unlessRefused } from './server'
import { ServerClock } from './server-clock'

const bytesInFlight = 2 << 20
/** After one of these, the next key would fare no better. */
const finalRefusals = /^(READONLY|OOM|MISCONF|NOREPLICAS|BUSY |CLUSTERDOWN|LOADING)/

/** The sending of exactly the keys that the user was given a count of. */
export class Push {
  private readonly keys = new PlannedKeys()
  private readonly existing = new PlannedKeys()
  private readonly target: Target

  constructor(
    private readonly from: Keyspace,
    private readonly scope: ExportScope & { db: number },
    private readonly server: RemoteSource,
    private readonly db: number,
    /** This machine's. */
    private readonly real: Clock,
  ) {
    this.target = targetOf(server.server)
  }

  async plan(control: JobControl): Promise<PushPlan> {
    const { from, server, target, keys } = this
    const selects = selectorOf(this.scope, () => true)!
    const misfits = new MisfitList(from, { target, selects })
    const now = this.real.now() + from.clock.lead
    const seen = new PlannedKeys()
    await walkKeys(from, { signal: control.signal }, ({ index, table }, key, value) => {
      if (!selects(index, key, value)) return
      seen.add(key)
      if (table.deadlines.timeOf(value.cell) > now) misfits.check(0, key, value)
    })
    const pace = new Pace(control.signal)
    const database = from.databases[this.scope.db]!
    let expired = 0
    for await (const batch of seen.batches(control)) {
      const names = await from.hold.whenFree(() =>
        batch.filter((name) => {
          const key = Bytes.wrap(name)
          const standing = standingOf(database, key, now)
          if (standing === 'expired') expired++
          return standing === 'alive' && hasTypeOf(target, database.peek(key)!)
        }),
      )
      // A key that may not be asked about is tried all the same, and then reported with the server's reason.
      const answers = await allEnded(
        names.map((name) => unlessRefused(server.run(this.db, ['EXISTS', name]))),
      )
      names.forEach((name, at) => {
        keys.add(Bytes.wrap(name))
        if (answers[at] === 1) this.existing.add(Bytes.wrap(name))
      })
      await pace.rest()
    }
    const needsModule = t('The server refuses each of these keys unless it has the module for its type')
    return {
      sample: keys.sample,
      existing: this.existing.sample,
      expired,
      misfits: inWindowWords(misfits.all, target).map((misfit) =>
        misfit.kind === 'modules' ? { ...misfit, problem: needsModule } : misfit,
      ),
      notices: server.lacks('EXISTS')
        ? [
            t(
              'This user may not run EXISTS, so keys that the server has are not counted, and will be skipped.',
            ),
          ]
        : [],
    }
  }

  /** Keys that were written stay, so being cancelled or refused is part of the report. */
  async run(replaces: boolean, { signal, onProgress }: JobControl): Promise<PushReport> {
    const { from, server, db } = this
    if (server.isReadOnly)
      throw new Refusal('refused', t('This connection is read-only. Unlock it to push keys.'))
    const clock = await ServerClock.measure(server, db, this.real)
    const lead = crossingLead(from.clock)
    const pace = new Pace(signal)
    const writer = new KeyWriter(server, db, clock, pace)
    const report: PushReport = {
      written: 0,
      skipped: 0,
      gone: 0,
      failures: { count: 0, keys: [] },
      stopped: null,
      notices: [],
    }
    const passed = (): number => report.written + report.skipped + report.gone + report.failures.count
    const notices = new Set<string>()

    const pack = (name: Buffer, mayRestore: boolean): Promise<Departure | undefined> =>
      departureOf(from, this.scope.db, Bytes.wrap(name), {
        target: this.target,
        timeShift: clock.skew - lead,
        now: this.real.now() + from.clock.lead,
        mayRestore,
        draftName: () => draftNameFor(name, server.server.topology === 'cluster'),
        signal,
      })

    const send = async (name: Buffer, departure: Departure | undefined): Promise<void> => {
      try {
        const outcome = departure
          ? await writer.write(name, departure, this.existing.has(Bytes.wrap(name)))
          : 'gone'
        if (outcome === 'unrestorable') return await send(name, await pack(name, false))
        report[outcome]++
        if (outcome === 'written' && departure && 'draft' in departure && departure.hasConsumers)
          notices.add(t('Some streams were sent as commands, so their consumers count as last seen now.'))
      } catch (error) {
        if (!(error instanceof SourceError || error instanceof KeyFailure)) throw error
        // What the server or the lock has turned down for every key is no failure of this one.
        if (isRefusal(error) && finalRefusals.test(error.message)) throw error
        noteFailure(report.failures, db, name, error.message)
        if (error instanceof SourceError && !isRefusal(error)) throw error
      }
    }

    try {
      for await (const batch of this.keys.batches({ signal })) {
        const flight: [Buffer, Departure | undefined][] = []
        let bytes = 0
        for (const [at, name] of batch.entries()) {
          if (!replaces && this.existing.has(Bytes.wrap(name))) report.skipped++
          else {
            const departure = await pack(name, !server.lacks('RESTORE'))
            flight.push([name, departure])
            bytes += departure?.bytes ?? 0
          }
          if (bytes < bytesInFlight && at < batch.length - 1) continue
          signal?.throwIfAborted()
          await allEnded(flight.splice(0).map(([name, departure]) => send(name, departure)))
          bytes = 0
          onProgress?.({ fraction: passed() / this.keys.count, keys: report.written })
          if (passed() < this.keys.count) await pace.rest()
        }
      }
    } catch (error) {
      const isCancelled = signal?.aborted && error === signal.reason
      if (!isCancelled && !(error instanceof SourceError)) throw error
      const left = this.keys.count - passed()
      const cause = isRefusal(error) ? error.message : t('The connection was lost.')
      if (left > 0) report.stopped = { cause: isCancelled ? t('The push was cancelled.') : cause, left }
    }
    return { ...report, notices: [...notices] }
  }
}
