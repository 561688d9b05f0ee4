import { basename } from 'node:path'
import { setImmediate as yieldToApps } from 'node:timers/promises'
import { stringify } from 'csv-stringify/sync'
import { writeAtomically, type JobControl } from '../../../engine'
import { t } from '../../../language'
import { explainingFailure } from '../file-failure'
import { permissionsFor } from '../file-permissions'
import { toCell } from './cells'

/** Null is no value at all, as opposed to an empty one. */
export type Cell = Buffer | string | number | null

export interface Table {
  titles: readonly Cell[]
  /** For the progress: there may turn out to be fewer. */
  mostRows: number
  /** Each takes a moment to read. */
  batches: AsyncIterable<Cell[][]> | Iterable<Cell[][]>
}

/** Quoted, these survive a reader that trims cells or takes another separator. */
const needsQuotes = /[;|\t\r\n]|^\s|\s$|^$/

/** Returns how many rows there were. */
export async function writeTable(path: string, table: Table, control: JobControl): Promise<number> {
  const writing = writeAtomically(path, await permissionsFor(path), async (file) => {
    // Without the byte order mark, Excel reads UTF-8 as the system's code page.
    await file.appendFile(`\ufeff${linesOf([table.titles])}`)
    let rows = 0
    for await (const batch of table.batches) {
      await (batch.length > 0 ? file.appendFile(linesOf(batch)) : yieldToApps())
      rows += batch.length
      control.onProgress?.({ fraction: Math.min(1, rows / Math.max(1, table.mostRows)), keys: rows })
      control.signal?.throwIfAborted()
    }
    return rows
  })
  return explainingFailure(t('Cannot write {name}', { name: basename(path) }), writing)
}

function linesOf(rows: readonly (readonly Cell[])[]): string {
  const texts = rows.map((row) =>
    row.map((cell) => (cell === null || typeof cell === 'number' ? cell : toCell(cell))),
  )
  return stringify(texts, { record_delimiter: 'windows', quoted_match: needsQuotes })
}
