import type { Redis } from 'ioredis'
import type { Words } from '../../../engine/testing/wire-client'

export const KEY = 'large'
const FIRST_ENTRY_TIME = 1_767_225_600_000

export interface CollectionKind {
  title: string
  grid: string
  /** How many elements one command can add. */
  perCommand: number
  add(numbers: number[]): Words
  /** The text of a cell in each of these rows, asked of the store as an app would. */
  cellsAt(app: Redis, rows: number[]): Promise<string[]>
}

function byIndex(cellAt: (app: Redis, row: number) => Promise<string | null>): CollectionKind['cellsAt'] {
  return (app, rows) => Promise.all(rows.map(async (row) => (await cellAt(app, row))!))
}

function byScan(command: string, ...options: string[]): CollectionKind['cellsAt'] {
  return async (app, rows) => {
    const cells: string[] = []
    let [cursor, passed] = ['0', 0]
    do {
      const [next, names] = (await app.call(command, KEY, cursor, 'COUNT', 10_000, ...options)) as [
        string,
        string[],
      ]
      rows.forEach((row, nth) => (cells[nth] ??= names[row - passed]))
      passed += names.length
      cursor = next
    } while (cursor !== '0')
    return cells
  }
}

export const collectionKinds: CollectionKind[] = [
  {
    title: 'a hash',
    grid: 'Fields',
    perCommand: 500,
    add: (numbers) => ['HSET', KEY, ...numbers.flatMap((number) => [`field:${number}`, `value:${number}`])],
    cellsAt: byScan('HSCAN', 'NOVALUES'),
  },
  {
    title: 'a list',
    grid: 'Elements',
    perCommand: 500,
    add: (numbers) => ['RPUSH', KEY, ...numbers.map((number) => `element:${number}`)],
    cellsAt: byIndex((app, row) => app.lindex(KEY, row)),
  },
  {
    title: 'a set',
    grid: 'Members',
    perCommand: 500,
    add: (numbers) => ['SADD', KEY, ...numbers.map((number) => `member:${number}`)],
    cellsAt: byScan('SSCAN'),
  },
  {
    title: 'a sorted set',
    grid: 'Leaderboard',
    perCommand: 500,
    add: (numbers) => ['ZADD', KEY, ...numbers.flatMap((number) => [number, `member:${number}`])],
    cellsAt: byIndex(async (app, row) => (await app.zrevrange(KEY, row, row))[0]),
  },
  {
    title: 'a stream',
    grid: 'Entries',
    perCommand: 1,
    add: ([number]) => ['XADD', KEY, `${FIRST_ENTRY_TIME + number}-0`, 'event', `event:${number}`],
    // No command finds an entry by its number, but these have no gaps. The newest is on top.
    cellsAt: byIndex(async (app, row) => `event:${(await app.xlen(KEY)) - 1 - row}`),
  },
]
