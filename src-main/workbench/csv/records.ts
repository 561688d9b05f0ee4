import { createReadStream } from 'node:fs'
import { pipeline } from 'node:stream'
import { CsvError, parse, type Options } from 'csv-parse'
import { t } from '../../../language'
import type { CsvLayout } from '../../api/csv'
import { Refusal } from '../refusal'

/** A few milliseconds of parsing. */
const chunkBytes = 16 << 10
/** What is left of bytes that were not UTF-8, and what UTF-16 and workbooks are full of. */
const notText = /[\ufffd\0]/
/** No text has it. */
const noSeparator = '\uffff'

export interface CsvRecord {
  /** Where it starts. From 1. */
  line: number
  cells: string[]
  /** It has quotes, so even its empty cells are meant. */
  quoted: boolean
  /** How many bytes of the file have been read. */
  offset: number
}

/** Empty lines are records too. A sample stops at the byte `end`, where anything may be cut in two, so it finds no faults. */
export async function* readRecords(
  path: string,
  { separator, trim }: Pick<CsvLayout, 'separator' | 'trim'>,
  end?: number,
): AsyncGenerator<CsvRecord> {
  const options: Options = {
    bom: true,
    raw: true,
    trim,
    delimiter: separator || noSeparator,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    // So that a fault takes its turn behind the records above it, and its line is known.
    skip_records_with_error: true,
    on_skip: (error) => void parser.push(error),
  }
  const parser = parse(options)
  // A failure of the file also reaches whoever reads the parser.
  pipeline(createReadStream(path, { highWaterMark: chunkBytes, end }), parser, () => undefined)
  let line = 1
  for await (const parsed of parser as AsyncIterable<{ record: string[]; raw: string } | CsvError>) {
    if (parsed instanceof CsvError) {
      if (end !== undefined) return
      throw new Refusal(
        'invalid',
        t(
          'Line {line} has a quote that is not closed at the end of its cell. Close it, or write "" for a quote inside quotes.',
          atLine(line),
        ),
      )
    }
    const { record: cells, raw } = parsed
    if (end === undefined && cells.some((cell) => notText.test(cell))) {
      throw new Refusal(
        'invalid',
        t('Line {line} is not UTF-8 text. Save the file as "CSV UTF-8" and choose it again.', atLine(line)),
      )
    }
    yield { line, cells, quoted: raw.includes('"'), offset: parser.info.bytes }
    line += cells.reduce((lines, cell) => lines + (cell.match(/\r\n?|\n/g)?.length ?? 0), 1)
  }
}

/** Up to the last cell that is not empty. */
export function widthOf({ cells }: CsvRecord): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1
}

/** The values for a sentence about one line. */
export function atLine(line: number): { line: string } {
  return { line: line.toLocaleString('en') }
}

export function quote(cell: string): string {
  return `"${cell.length > 40 ? `${cell.slice(0, 40)}…` : cell}"`
}
