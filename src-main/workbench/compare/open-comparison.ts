import {
  detailKey,
  type Comparison,
  type Deadlines,
  type Detail,
  type DifferingKey,
  type JobControl,
} from '../../../engine'
import { t } from '../../../language'
import type { Page, RowRange } from '../../api/common'
import type {
  Change,
  ComparisonOutcome,
  ComparisonSummary,
  DetailRow,
  DifferingKeyRow,
} from '../../api/compare'
import type { Cell, Table } from '../csv/write-table'
import { excerptBytes, toExcerpt } from '../editors/items'
import { Refusal } from '../refusal'
import type { KeyCopy } from './key-copy'
import type { Side } from './sides'

/** So many of one key's differences are kept. Scrolling past them goes through the key again. */
const keptDetails = 10_000
const rowsPerBatch = 500
/** A key cannot be kept from changing while a file is written, so its differences wait in memory. */
const exportLimits = { rows: 500_000, bytes: 256 << 20 }

const collator = new Intl.Collator('en', { numeric: true })
const namedParts = new Set(['field', 'field expiry', 'member'])

export function summaryOf({ keys, same, librariesDiffer }: Comparison): ComparisonSummary {
  const count = (change: Change): number => keys.spanOf(change).count
  return {
    counts: { same, changed: count('changed'), added: count('added'), removed: count('removed') },
    librariesDiffer,
  }
}

/** The outcome of a comparison, as a window pages through it. */
export class OpenComparison {
  /** The copy that the user has been told of. */
  planned: KeyCopy | undefined
  private kept: { index: number; start: number; total: number; details: Detail[] } | undefined

  constructor(
    readonly sides: [before: Side, after: Side],
    private readonly deadlines: Deadlines,
    private readonly comparison: Comparison,
  ) {}

  get summary(): ComparisonOutcome {
    const readings = this.sides.flatMap(({ name, reading }) =>
      reading ? { ...reading.summary, side: name } : [],
    )
    return { ...summaryOf(this.comparison), readings }
  }

  keyAt(index: number): DifferingKey {
    if (index < this.comparison.keys.size) return this.comparison.keys.at(index)
    throw new Refusal('gone', t('That key is not in this comparison.'))
  }

  *keysShown(shown: Change | null): Generator<DifferingKey> {
    const { start, count } = this.comparison.keys.spanOf(shown)
    for (let index = start; index < start + count; index++) yield this.keyAt(index)
  }

  countOf(shown: Change | null): number {
    return this.comparison.keys.spanOf(shown).count
  }

  keyPage(shown: Change | null, range: RowRange): Page<DifferingKeyRow> {
    const span = this.comparison.keys.spanOf(shown)
    const rows = Array.from({ length: Math.min(range.count, span.count - range.start) }, (_, at) => {
      const index = span.start + range.start + at
      const { key, ...difference } = this.keyAt(index)
      return { ...difference, index, name: toExcerpt(key.view()) }
    })
    return { total: span.count, start: range.start, rows }
  }

  async detailPage(index: number, { start, count }: RowRange, control: JobControl): Promise<Page<DetailRow>> {
    let { kept } = this
    if (
      kept?.index !== index ||
      start < kept.start ||
      Math.min(kept.total, start + count) > kept.start + keptDetails
    ) {
      const first = start + count <= keptDetails ? 0 : start - keptDetails / 2
      const details: Detail[] = []
      const total = await this.detail({
        ...control,
        ...this.keyAt(index),
        start: first,
        count: keptDetails,
        longest: excerptBytes,
        onDetail: (detail) => details.push(detail),
      })
      kept = this.kept = {
        index,
        start: first,
        total,
        details: total <= keptDetails ? sorted(details) : details,
      }
    }
    const shown = kept.details.slice(start - kept.start, start - kept.start + count)
    return { total: kept.total, start, rows: shown.map((detail, at) => ({ ...detail, index: start + at })) }
  }

  keyTable(shown: Change | null): Table {
    const batches = batched(this.keysShown(shown), ({ change, db, key, aspects }) => {
      return [change, db, key.view(), aspects.join(' ') || null]
    })
    return { titles: ['change', 'db', 'key', 'differs_in'], mostRows: this.countOf(shown), batches }
  }

  async detailTable(index: number, control: JobControl): Promise<Table> {
    const details: Detail[] = []
    let bytes = 0
    const total = await this.detail({
      ...control,
      ...this.keyAt(index),
      start: 0,
      count: exportLimits.rows,
      longest: Infinity,
      onDetail(detail) {
        bytes += detail.name.length + (detail.before?.length ?? 0) + (detail.after?.length ?? 0)
        if (bytes <= exportLimits.bytes) details.push(detail)
      },
    })
    if (details.length < total) {
      throw new Refusal(
        'invalid',
        t('This key has over 500,000 differences, or over 256 MB of them: too many to export.'),
      )
    }
    const batches = batched(total <= keptDetails ? sorted(details) : details, (detail) => {
      return [
        detail.change,
        detail.part,
        detail.name.head,
        detail.before?.head ?? null,
        detail.after?.head ?? null,
      ]
    })
    return { titles: ['change', 'part', 'name', 'before', 'after'], mostRows: total, batches }
  }

  dispose(): void {
    this.kept = this.planned = undefined
  }

  private detail(request: Parameters<typeof detailKey>[2]): Promise<number> {
    const [before, after] = this.sides
    return detailKey(before.keyspace, after.keyspace, { ...request, deadlines: this.deadlines })
  }
}

/** Fields and members come in the order of a scan. Everything else is in order already. */
function sorted(details: Detail[]): Detail[] {
  const named = details
    .filter(({ part }) => namedParts.has(part))
    .map((detail) => ({ detail, text: detail.name.head.toString('utf8', 0, excerptBytes) }))
    .sort((a, b) => collator.compare(a.text, b.text))
  return [...details.filter(({ part }) => !namedParts.has(part)), ...named.map(({ detail }) => detail)]
}

function* batched<Row>(rows: Iterable<Row>, describe: (row: Row) => Cell[]): Generator<Cell[][]> {
  const batch: Cell[][] = []
  for (const row of rows) if (batch.push(describe(row)) === rowsPerBatch) yield batch.splice(0)
  yield batch
}
