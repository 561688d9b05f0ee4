import {
  payloadOf,
  Slices,
  standingOf,
  type DifferingKey,
  type JobControl,
  type Keyspace,
} from '../../../engine'
import { t } from '../../../language'
import type { CopyPlan, CopyReport } from '../../api/compare'
import { SourceError, type Source } from '../../sources/source'
import { toExcerpt } from '../editors/items'
import { timeOf } from '../keys/key-edits'
import { NameQueue } from '../keys/name-queue'

const mostExamples = 5

/** The copying of exactly the keys that the user was given a count of. Each arrives whole, by RESTORE. */
export class KeyCopy {
  /** By database. A marked name may be overwritten. */
  private readonly names = new Map<number, NameQueue>()
  private total = 0

  constructor(
    private readonly from: Keyspace,
    private readonly into: Source,
    /** Drops the expiries that have passed, in place of the keys and fields that have them. */
    private readonly revive: boolean,
    /** How far the times of `into` are ahead of those of `from`. */
    private readonly lead: () => number,
  ) {}

  async plan(chosen: Iterable<DifferingKey>, count: number, control: JobControl): Promise<CopyPlan> {
    const plan: CopyPlan = { keys: 0, overwritten: 0, examples: [], absent: 0, expired: 0 }
    let seen = 0
    const slices = new Slices(control, () => ({ fraction: seen / count, keys: seen }))
    const now = (await timeOf(this.into, 0)) - this.lead()
    for (const { db, key } of chosen) {
      if (slices.isOver) await slices.next()
      seen++
      const standing = standingOf(this.from.databases[db]!, key, now)
      if (standing !== 'alive') plan[standing]++
      if (standing === 'absent' || (standing === 'expired' && !this.revive)) continue
      const isTaken = (await this.into.run(db, ['EXISTS', key.view()])) === 1
      if (isTaken && plan.overwritten++ < mostExamples)
        plan.examples.push({ db, name: toExcerpt(key.view()) })
      if (!this.names.has(db)) this.names.set(db, new NameQueue())
      this.names.get(db)!.push(key, isTaken)
      this.total = ++plan.keys
    }
    return plan
  }

  /** Keys that were copied stay, so being cancelled or refused is part of the report. */
  async run({ signal, onProgress }: JobControl): Promise<CopyReport> {
    const report: CopyReport = { copied: 0, skipped: 0, stopped: null }
    const slices = new Slices({ onProgress }, () => ({
      fraction: report.copied / this.total,
      keys: report.copied,
    }))
    const lead = this.lead()
    for (const [db, names] of this.names) {
      const database = this.from.databases[db]!
      for (let next = names.shift(); next; next = names.shift()) {
        if (slices.isOver) await slices.next()
        if (signal?.aborted) return { ...report, stopped: t('The rest were cancelled.') }
        try {
          const now = (await timeOf(this.into, db)) - lead
          // RESTORE with a time that has passed would only delete the key that is there.
          const standing = standingOf(database, next.name, now)
          if (standing === 'absent' || (standing === 'expired' && !this.revive)) {
            report.skipped++
            continue
          }
          const { payload, expiry = 0 } = payloadOf(database, next.name, this.revive ? now : undefined, lead)
          const replace = next.marked ? ['REPLACE'] : []
          await this.into.run(db, ['RESTORE', next.name.view(), expiry, payload.view(), 'ABSTTL', ...replace])
          report.copied++
        } catch (error) {
          if (!(error instanceof SourceError)) throw error
          if (!error.message.startsWith('BUSYKEY'))
            return { ...report, stopped: t('The store refused the rest: {cause}', { cause: error.message }) }
          report.skipped++
        }
      }
    }
    return report
  }
}
