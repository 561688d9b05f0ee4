import { setImmediate as yieldToApps } from 'node:timers/promises'
import { t } from '../../../language'
import { pairsOf } from '../editors/items'
import type { OpenKey } from '../editors/open-key'
import { consumersOf, groupsOf, type Pending } from '../editors/stream/groups'
import { fieldsOf, type Entry } from '../editors/stream/stream'
import { idBeside } from '../editors/stream/stream-ids'
import { Refusal } from '../refusal'
import type { Cell, Table } from './write-table'

/** Every row has a cell for each, so a stream whose entries share no names would grow with the square. */
const mostFieldColumns = 1000
const pendingBatch = 256
/** As in the grid, a smaller ID is a counter and no time. */
const earliestTime = 1e11

/** A column for each field name, which takes a first pass to learn. Entries added since are left out. */
export async function entryTable(key: OpenKey, newestFirst: boolean, signal?: AbortSignal): Promise<Table> {
  const { length, batch } = await key.size()
  const [newest] = await key.read<Entry[]>('XREVRANGE', '+', '-', 'COUNT', 1)
  const lastId = newest?.[0] ?? '0-0'
  const entries = (): AsyncGenerator<Entry[]> =>
    newestFirst
      ? walk<Entry>(lastId, -1n, (from) => key.read('XREVRANGE', from, '-', 'COUNT', batch))
      : walk<Entry>('-', 1n, (from) => key.read('XRANGE', from, lastId, 'COUNT', batch))

  const columns = new FieldColumns()
  for await (const found of entries()) {
    for (const [, fields] of found) columns.place(fields)
    await yieldToApps()
    signal?.throwIfAborted()
  }
  const batches = rowsOf(entries(), ([id, fields]) => [id, timeOf(id), ...columns.place(fields)])
  return { titles: ['id', 'time', ...columns.names], mostRows: length, batches }
}

export async function entryFieldTable(key: OpenKey, id: string): Promise<Table> {
  return whole(['field', 'value'], pairsOf(await fieldsOf(key, id)))
}

export async function groupTable(key: OpenKey): Promise<Table> {
  const rows = (await groupsOf(key)).map(({ name, consumers, pending, lag, lastDeliveredId }) => {
    return [Buffer.from(name), consumers, pending, lag, lastDeliveredId]
  })
  return whole(['group', 'consumers', 'pending', 'lag', 'last_delivered'], rows)
}

export async function consumerTable(key: OpenKey, group: Uint8Array): Promise<Table> {
  const rows = (await consumersOf(key, group)).map(({ name, pending, idle }) => {
    return [Buffer.from(name), pending, idle]
  })
  return whole(['consumer', 'pending', 'idle_ms'], rows)
}

export async function pendingTable(key: OpenKey, group: Uint8Array): Promise<Table> {
  const [count, , lastId] = await key.read<[number, Buffer | null, Buffer | null]>('XPENDING', group)
  const pending = walk<Pending>('-', 1n, (from) =>
    key.read('XPENDING', group, from, lastId ?? '-', pendingBatch),
  )
  const batches = rowsOf(pending, ([id, consumer, idle, times]) => [id, consumer, idle, String(times)])
  return { titles: ['id', 'consumer', 'idle_ms', 'deliveries'], mostRows: count, batches }
}

/** A name that occurs twice in one entry gets two columns. */
class FieldColumns {
  readonly names: Buffer[] = []
  private readonly byName = new Map<string, number[]>()

  /** Returns an entry's values by column, after adding the columns that it needs. */
  place(fields: Buffer[]): Cell[] {
    const cells: Cell[] = this.names.map(() => null)
    for (const [name, value] of pairsOf(fields)) {
      const text = name.toString('latin1')
      const columns = this.byName.get(text) ?? []
      let column = columns.find((taken) => !cells[taken])
      if (column === undefined) {
        column = this.add(name)
        this.byName.set(text, [...columns, column])
      }
      cells[column] = value
    }
    return cells
  }

  private add(name: Buffer): number {
    if (this.names.length < mostFieldColumns) return this.names.push(Buffer.from(name)) - 1
    throw new Refusal(
      'invalid',
      t('The entries have over 1,000 field names, too many for columns. Export the key as JSON Lines.'),
    )
  }
}

/** Goes by ID, so that no write makes it skip a row or repeat one. */
async function* walk<Row extends Entry | Pending>(
  first: Buffer | string,
  step: 1n | -1n,
  read: (from: Buffer | string) => Promise<Row[]>,
): AsyncGenerator<Row[]> {
  for (let rows = await read(first); rows.length > 0;) {
    yield rows
    const next = idBeside(rows.at(-1)![0], step)
    rows = next === null ? [] : await read(next)
  }
}

async function* rowsOf<Row>(
  batches: AsyncIterable<Row[]>,
  describe: (row: Row) => Cell[],
): AsyncGenerator<Cell[][]> {
  for await (const batch of batches) yield batch.map(describe)
}

function whole(titles: string[], rows: Cell[][]): Table {
  return { titles, mostRows: rows.length, batches: [rows] }
}

function timeOf(id: Buffer): string | null {
  const time = new Date(parseInt(id.toString(), 10))
  return time.getTime() >= earliestTime ? time.toISOString() : null
}
