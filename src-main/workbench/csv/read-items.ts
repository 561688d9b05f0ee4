import { stat } from 'node:fs/promises'
import { Slices, withinMemory, type JobControl } from '../../../engine'
import { t } from '../../../language'
import type { CsvImport } from '../../api/csv'
import { Refusal } from '../refusal'
import { fromCell } from './cells'
import { atLine, quote, readRecords, widthOf, type CsvRecord } from './records'
import { ScoreColumn } from './scores'

/** An import is held in memory and written in one step. The rows are as many as Excel has. */
const largestFile = 256 << 20
const mostRows = 2 ** 20

/** A hash keeps a field's expiry in 46 bits. */
const latestExpiry = 2 ** 46 - 1
const zonedTime = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/
const totalLabel = /^\s*((Grand )?Total|(GRAND )?TOTAL|Sum|Summe|Gesamt|Totale|Totaal):?\s*$/

/** A field, member or element. Its texts hold one byte per character. */
export interface Item {
  name: string
  /** A field's value, or a member's score. */
  value: string
  expiry: number | null
}

export interface FileItems {
  items: Item[]
  repeated: number
  totalLine: number | null
}

type Request = Pick<CsvImport, 'type' | 'layout' | 'columns'>

/** Reads the whole file, or refuses with the first line that cannot be taken as it is. */
export async function readItems(path: string, request: Request, control: JobControl): Promise<FileItems> {
  const { type, layout, columns } = request
  const { size } = await stat(path)
  if (size > largestFile)
    throw new Refusal('invalid', t('The file is over 256 MB. Split it, and import each part.'))
  const scores = type === 'zset' ? new ScoreColumn(layout.decimalMark) : undefined
  const items = new Map<string | number, Item>()
  const progress = { fraction: 0, keys: 0 }
  const slices = new Slices(withinMemory(control), () => progress)
  const bytesOf = (cell: string): string =>
    (layout.unescape ? fromCell(cell) : Buffer.from(cell)).toString('latin1')
  let totalLine: number | null = null

  for await (const { record, isTotal } of markingTotal(rowsOf(path, request))) {
    const { line } = record
    if (isTotal) totalLine = line
    if (isTotal && layout.dropTotal) break
    if (++progress.keys > mostRows)
      throw new Refusal(
        'invalid',
        t('Line {line} is past the limit of 1,048,576 rows. Split the file.', atLine(line)),
      )
    const name = bytesOf(cellOf(record, columns.name))
    const value = type === 'hash' || type === 'zset' ? bytesOf(cellOf(record, columns.value)) : ''
    const score = scores && Buffer.from(value, 'latin1').toString()
    if (score !== undefined) scores?.check(score, line)
    const expiry = type === 'hash' && columns.expiry !== null ? expiryOf(record, columns.expiry) : null
    items.set(type === 'list' ? line : name, { name, value: score ?? value, expiry })
    progress.fraction = record.offset / size
    if (slices.isOver) await slices.next()
  }
  if (items.size === 0) throw new Refusal('invalid', t('The file has no rows to import.'))
  const toScore = scores?.settle()
  for (const item of toScore ? items.values() : []) {
    item.value = toScore!(item.value)
    if (slices.isOver) await slices.next()
  }
  return { items: [...items.values()], repeated: progress.keys - items.size, totalLine }
}

async function* markingTotal(
  rows: AsyncIterable<CsvRecord>,
): AsyncGenerator<{ record: CsvRecord; isTotal: boolean }> {
  let last: CsvRecord | undefined
  for await (const record of rows) {
    if (last) yield { record: last, isTotal: false }
    last = record
  }
  if (last) yield { record: last, isTotal: totalLabel.test(last.cells.find((cell) => cell.trim()) ?? '') }
}

/** Leaves out the title, the header and empty rows. */
async function* rowsOf(path: string, { layout }: Request): AsyncGenerator<CsvRecord> {
  let first: CsvRecord | undefined
  for await (const record of readRecords(path, layout)) {
    const width = widthOf(record)
    // An export quotes an empty value, and a spreadsheet's empty rows have no quotes.
    if (record.line < layout.firstLine || (width === 0 && !(layout.unescape && record.quoted))) continue
    first ??= record
    if (width > first.cells.length) {
      const values = { ...atLine(record.line), width, first: first.line, firstWidth: first.cells.length }
      throw new Refusal(
        'invalid',
        t(
          'Line {line} has {width} cells, and line {first} has {firstWidth}. Put quotes around a cell that holds the separator, or choose another separator or first line.',
          values,
        ),
      )
    }
    if (record !== first || !layout.header) yield record
  }
}

function cellOf({ line, cells }: CsvRecord, column: number): string {
  const cell = cells[column]
  if (cell !== undefined) return cell
  throw new Refusal(
    'invalid',
    t('Line {line} ends before column {column}. Complete or remove the line, or choose another column.', {
      ...atLine(line),
      column: column + 1,
    }),
  )
}

function expiryOf({ line, cells }: CsvRecord, column: number): number | null {
  const cell = cells[column]?.trim()
  if (!cell) return null
  const time = zonedTime.test(cell) ? Date.parse(cell) : NaN
  if (time <= latestExpiry) return time
  throw new Refusal(
    'invalid',
    t(
      'Line {line} has {cell} where an expiry should be. Write a time with its zone, such as 2031-05-17T09:30:00Z, or leave the cell empty.',
      { ...atLine(line), cell: quote(cell) },
    ),
  )
}
