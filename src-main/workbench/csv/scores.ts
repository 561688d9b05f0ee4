import { t } from '../../../language'
import type { CsvLayout } from '../../api/csv'
import { Refusal } from '../refusal'
import { atLine, quote } from './records'

type Mark = NonNullable<CsvLayout['decimalMark']>

const syntax: Record<Mark, RegExp> = {
  '.': /^[+-]?(?=\.?\d)(\d*|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(?=,?\d)(\d*|[1-9]\d{0,2}([. '’]\d{3})+)(,\d*)?(e[+-]?\d+)?$/i,
}
const grouping: Record<Mark, RegExp> = { '.': /[, '’]/g, ',': /[. '’]/g }

/** NaN if the text is no number with this decimal mark. */
function read(cell: string, mark: Mark): number {
  const text = cell.trim().replace(/\s/g, ' ').replace('−', '-')
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  if (!syntax[mark].test(text)) return NaN
  const number = Number(text.replace(grouping[mark], '').replace(',', '.'))
  return Number.isFinite(number) ? number : NaN
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(read(cell, '.')) || !Number.isNaN(read(cell, ','))
}

/** Reads a column of scores. One such as `1,234` is read as the column's other scores suggest, or not at all. */
export class ScoreColumn {
  private readonly marksSeen = new Set<Mark>()
  private firstAmbiguous: { line: number; cell: string } | undefined

  constructor(private readonly chosen: Mark | null) {}

  /** Called for every cell before any is asked for. */
  check(cell: string, line: number): void {
    const marks = (this.chosen ? [this.chosen] : (['.', ','] as const)).filter((mark) => {
      return !Number.isNaN(read(cell, mark))
    })
    if (marks.length === 0) {
      const found = cell.trim()
        ? t('Line {line} has {cell} where a score should be.', { ...atLine(line), cell: quote(cell) })
        : t('Line {line} has no score.', atLine(line))
      const example = `-0${this.chosen ?? '.'}5`
      const fix = isNumber(cell)
        ? t('Choose the other decimal mark, or write a number such as 12 or {example}.', { example })
        : t('Choose another column, or write a number such as 12 or {example}.', { example })
      throw new Refusal('invalid', `${found} ${fix}`)
    }
    if (marks.length === 1) this.marksSeen.add(marks[0]!)
    else if (read(cell, '.') !== read(cell, ',')) this.firstAmbiguous ??= { line, cell }
  }

  /** Returns what turns a checked cell into a score as Redis takes it. */
  settle(): (cell: string) => string {
    if (this.firstAmbiguous && this.marksSeen.size !== 1) {
      const { line, cell } = this.firstAmbiguous
      const values = { ...atLine(line), cell: quote(cell), point: read(cell, '.'), comma: read(cell, ',') }
      throw new Refusal(
        'invalid',
        t(
          'Line {line} has the score {cell}, which is {point} with a decimal point and {comma} with a decimal comma. Choose the decimal mark.',
          values,
        ),
      )
    }
    const [likely = '.', other = ','] = this.marksSeen
    return (cell) => {
      const first = read(cell, likely)
      const score = Number.isNaN(first) ? read(cell, other) : first
      return Object.is(score, -0) ? '-0' : String(score).replace('Infinity', 'inf')
    }
  }
}
