import { t } from '../../../language'
import type { CsvColumns, CsvLayout, CsvSample, CsvType } from '../../api/csv'
import { readRecords, widthOf, type CsvRecord } from './records'
import { isNumber } from './scores'

export const exportTitles: Record<CsvType, string[]> = {
  hash: ['field', 'value', 'expires_at'],
  list: ['index', 'value'],
  set: ['member'],
  zset: ['rank', 'member', 'score'],
}

/** On a tie the earlier wins, since commas are the likeliest to be inside a cell. */
const separators = ['\t', ';', '|', ',']
const sampleBytes = 256 << 10
const sampledRecords = 200
const mostTitleRows = 10
const shown = { rows: 6, columns: 200, characters: 200 }

const nameTitle = /^(field|key|member|name|element|item|setting|property|player|username)s?$/i
const valueTitle = /^values?$/i
const scoreTitle = /^(score|points)s?$/i
const otherTitle = /^(id|index|rank|expires_at|email|tag|url|user|code|description|text)s?$/i

/** Works out how a file is laid out, as far as the user has not said. */
export async function sampleFile(path: string, chosen: Partial<CsvLayout>): Promise<CsvSample> {
  const [first] = await sample(path, '', false)
  const declared = /^sep=(.)/i.exec(first?.cells[0] ?? '')?.[1]
  const separator = chosen.separator ?? declared ?? (await likelySeparator(path))
  const trim = chosen.trim ?? isPadded(await sample(path, separator, false))
  const all = (await sample(path, separator, trim)).slice(declared ? 1 : 0)
  const firstLine = chosen.firstLine ?? (rowBelowTitle(all) ?? all[0])?.line ?? 1
  const table = all.filter(({ line }) => line >= firstLine)
  const header = chosen.header ?? startsWithHeader(table)
  const names = header && table[0] ? table[0].cells.slice(0, widthOf(table[0])) : []
  const rows = table.slice(header ? 1 : 0)
  const exported = (Object.keys(exportTitles) as CsvType[]).find((type) => {
    return exportTitles[type].join() === names.join()
  })
  const width = Math.min(
    shown.columns,
    Math.max(1, header ? (table[0]?.cells.length ?? 0) : 0, ...rows.map(widthOf)),
  )
  const titles = Array.from({ length: width }, (_, at) =>
    cut(names[at]?.trim() || t('Column {number}', { number: at + 1 })),
  )
  const likely: Pick<CsvLayout, 'unescape' | 'dropTotal' | 'decimalMark'> = {
    unescape: exported !== undefined,
    dropTotal: header && !exported,
    decimalMark: exported && separator === ',' ? '.' : null,
  }
  return {
    layout: { ...likely, ...chosen, separator, trim, firstLine, header },
    titles,
    rows: rows
      .slice(0, shown.rows)
      .map(({ line, cells }) => ({ line, cells: cells.slice(0, width).map(cut) })),
    likelyColumns: likelyColumns(titles, rows),
    likelyType:
      exported ?? (width === 1 ? 'set' : titles.some((title) => scoreTitle.test(title)) ? 'zset' : 'hash'),
  }
}

/** The first records that are not empty. */
async function sample(path: string, separator: string, trim: boolean): Promise<CsvRecord[]> {
  const records: CsvRecord[] = []
  for await (const record of readRecords(path, { separator, trim }, sampleBytes)) {
    if (widthOf(record) > 0 && records.push(record) === sampledRecords) break
  }
  return records
}

/** The one that splits the most rows into the same number of cells, without breaking into quotes. */
async function likelySeparator(path: string): Promise<string> {
  let best = { separator: ',', rows: 0 }
  for (const separator of separators) {
    const records = await sample(path, separator, false)
    const counts = new Map<number, number>()
    for (const { cells } of records) {
      const worth = cells.some((cell) => /^"|[,;|\t]"/.test(cell)) ? 0.75 : 1
      if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + worth)
    }
    const rows = Math.max(0, ...counts.values())
    // A few semicolons in a file of one column are part of its text.
    if (rows > best.rows && rows * 3 >= records.length) best = { separator, rows }
  }
  return best.separator
}

/** As in `name, score`: most separators have a space beside them. The header's counts for more. */
function isPadded(records: CsvRecord[]): boolean {
  const gaps = records.flatMap(({ cells }) =>
    cells.slice(1).flatMap((cell, at) => (cell ? [cell.startsWith(' ') || cells[at]!.endsWith(' ')] : [])),
  )
  return gaps.filter(Boolean).length > gaps.length * (gaps[0] ? 0.5 : 0.8)
}

/** A title shows by two of three signs: it is narrower than the table, an empty line follows, a header follows. */
function rowBelowTitle(records: CsvRecord[]): CsvRecord | undefined {
  const filled = ({ cells }: CsvRecord): number => cells.filter((cell) => cell.trim()).length
  if (startsWithHeader(records) && filled(records[0]!) >= Math.max(...records.map(filled))) return undefined
  return records.slice(0, mostTitleRows).find((record, at) => {
    if (at === 0) return false
    const isHeader = startsWithHeader(records.slice(at))
    const isSetApart = record.line > records[at - 1]!.line + 1
    const isWidest = records.every((other) => filled(other) <= filled(record))
    const above = records.slice(0, at)
    if (above.every((title) => filled(title) < filled(record))) {
      return (isHeader || isSetApart) && (isWidest || filled(above[0]!) === 1)
    }
    return isHeader && isSetApart && isWidest && !above.some(({ cells }) => cells.some(isNumber))
  })
}

/** In doubt there is none, so that no row is lost. */
function startsWithHeader([first, ...rest]: CsvRecord[]): boolean {
  const titles = first?.cells.map((cell) => cell.trim()).filter(Boolean) ?? []
  if (!first || titles.length === 0 || titles.some(isNumber)) return false
  const isKnown = (title: string): boolean =>
    [nameTitle, valueTitle, scoreTitle, otherTitle].some((words) => words.test(title))
  return (
    titles.every(isKnown) ||
    (titles.length > 2 && titles.some(isKnown)) ||
    first.cells.some((cell, column) => cell.trim() !== '' && isNumeric(rest, column))
  )
}

/** One bad cell does not make a column of numbers text. */
function isNumeric(records: CsvRecord[], column: number): boolean {
  const cells = records.map(({ cells }) => cells[column]?.trim() ?? '').filter(Boolean)
  return cells.filter(isNumber).length > cells.length * 0.6
}

function likelyColumns(titles: string[], rows: CsvRecord[]): CsvSample['likelyColumns'] {
  const all = titles.map((_, column) => column)
  const titled = (words: RegExp): number | undefined => all.find((column) => words.test(titles[column]!))
  const filled = all.filter((column) => rows.some(({ cells }) => cells[column]?.trim()))
  const numeric = filled.filter((column) => isNumeric(rows, column))
  const name = titled(nameTitle) ?? filled.find((column) => !numeric.includes(column)) ?? filled[0] ?? 0
  const other = (columns: number[]): number | undefined =>
    columns.find((column) => column > name) ?? columns.find((column) => column !== name)
  const alone = (column: number): CsvColumns => ({ name: column, value: column, expiry: null })
  const field = titled(nameTitle) ?? filled[0] ?? 0
  return {
    hash: {
      name: field,
      value: titled(valueTitle) ?? filled.find((column) => column !== field) ?? field,
      expiry: titled(/^expires_at$/) ?? null,
    },
    list: alone(titled(valueTitle) ?? name),
    set: alone(name),
    zset: { name, value: titled(scoreTitle) ?? other(numeric) ?? other(filled) ?? name, expiry: null },
  }
}

function cut(cell: string): string {
  return cell.length > shown.characters ? `${cell.slice(0, shown.characters)}…` : cell
}
