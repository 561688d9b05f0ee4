import { setTimeout as sleep } from 'node:timers/promises'
import { expect, type Page } from '@playwright/test'
import { Redis } from 'ioredis'
import type { WireClient, Words } from '../../../engine/testing/wire-client'
import { Grid } from '../../window/pages/grid'
import { KeyTree } from '../../window/pages/key-tree'
import { fill } from '../load'
import { millisecondsOf } from '../plan'
import { collectionKinds, KEY, type CollectionKind } from './collection-kinds'
import { AT_ONCE, type Figures } from './figures'
import { scroll } from './scrolling'
import type { Scene, Stage } from './stage'
import { afterClick, afterInput, afterWrite, type Sight } from './stopwatch'

const TICK_MILLISECONDS = 10
/** A busy app adds this share of the value in each tick: half a percent a second. */
const GROWTH_PER_TICK = 1 / 20_000
const LONGEST_WAIT = 20

const rowSelector = (row: number) => `[aria-rowindex="${row + 2}"]`

export const collectionScenes = collectionKinds.map((kind): Scene => ({
  title: kind.title,
  fill: (store, size) =>
    fill(store, size / kind.perCommand, (nth) =>
      kind.add(numbersFrom(nth * kind.perCommand, kind.perCommand)),
    ),
  async play(stage, { size, rounds }, figures) {
    await stage.store.client.call('RPUSH other element')
    await browse(stage, kind, size, rounds, figures)
    await browseWhileWritten(stage, kind, size, rounds, figures)
  },
}))

async function browse(stage: Stage, kind: CollectionKind, size: number, rounds: number, figures: Figures) {
  const { page, store } = stage
  const grid = new Grid(page, kind.grid)
  const seen: { row: number; cells: string[] }[] = []
  const look = async (row: number) =>
    seen.push({ row, cells: await page.locator(rowSelector(row)).getByRole('gridcell').allTextContents() })

  for (let round = 0; round < rounds; round++) {
    figures.note('The first page is on screen', await openAfresh(page), AT_ONCE)
    await look(0)
    const longestWait = await longestWaitOfApp(store.client, async () => {
      figures.note('The thumb is dragged to the middle', await dragToMiddle(grid), AT_ONCE)
    })
    figures.note('The longest that an app waits meanwhile', longestWait, LONGEST_WAIT)
    const middle = await grid.firstRowNumber()
    expect(middle / size).toBeCloseTo(0.5, 1)
    await look(middle)
    figures.scrolls.push(await scroll(grid.root, stage.renderer))
    await look(await grid.firstRowNumber())
    await grid.root.focus()
    const last = { selector: `${rowSelector(size - 1)}.current` }
    figures.note(
      'End reaches the last row',
      await afterInput(page, last, () => page.keyboard.press('End')),
      AT_ONCE,
    )
    await look(size - 1)
  }

  const app = new Redis(store.port)
  const rows = seen.map(({ row }) => row)
  const expected = await kind.cellsAt(app, rows).finally(() => app.disconnect())
  seen.forEach(({ row, cells }, nth) => expect(cells, `row ${row} of ${kind.title}`).toContain(expected[nth]))
}

async function browseWhileWritten(
  stage: Stage,
  kind: CollectionKind,
  size: number,
  rounds: number,
  figures: Figures,
) {
  const { page, store } = stage
  const grid = new Grid(page, kind.grid)
  let length = size
  const additions = (count: number): Words[] =>
    numbersFrom((length += count) - count, count).map((number) => kind.add([number]))

  for (let round = 0; round < rounds; round++) {
    const counted: Sight = { selector: `[role=grid][aria-rowcount="${length + 2}"]` }
    const shown = await afterWrite(page, counted, () => store.client.pipeline(additions(1)))
    figures.note('A write is on screen', shown, AT_ONCE)
  }

  const write = () => store.client.pipeline(additions(Math.ceil(size * GROWTH_PER_TICK)))
  await meanwhile(write, TICK_MILLISECONDS, async () => {
    for (let round = 0; round < rounds; round++) {
      await openAfresh(page)
      figures.note('The thumb is dragged to the middle, while an app adds', await dragToMiddle(grid), AT_ONCE)
    }
    // The rows must stay where they are, to be read.
    const cells = await grid.rows.nth(5).getByRole('gridcell').allTextContents()
    await sleep(50 * TICK_MILLISECONDS)
    await expect(grid.row(cells.find((cell) => /^[a-z]+:\d+$/.test(cell))!)).toBeVisible()
  })
}

/** By way of another key, so that nothing learnt of this one is left. */
async function openAfresh(page: Page): Promise<number> {
  const keys = new KeyTree(page)
  await keys.open('other')
  await page.locator('[role=grid][aria-rowcount="2"]').waitFor()
  return afterClick(keys.key(KEY), { selector: rowSelector(1) })
}

async function dragToMiddle(grid: Grid): Promise<number> {
  const page = grid.root.page()
  await grid.grabThumb()
  const arrived = {
    selector: `[role=grid]:not(:has(.unloaded, ${rowSelector(await grid.firstRowNumber())}))`,
  }
  return afterInput(page, arrived, () => grid.moveThumbToMiddle()).finally(() => page.mouse.up())
}

async function longestWaitOfApp(client: WireClient, work: () => Promise<void>): Promise<number> {
  let longest = 0
  const ping = async () => (longest = Math.max(longest, await millisecondsOf(() => client.call('PING'))))
  await meanwhile(ping, 1, work)
  return longest
}

/** Repeats `step`, with a pause after each, until `work` is done. */
async function meanwhile(
  step: () => Promise<unknown>,
  pause: number,
  work: () => Promise<void>,
): Promise<void> {
  let isDone = false
  const repeat = async () => {
    for (; !isDone; await sleep(pause)) await step()
  }
  await Promise.all([repeat(), work().finally(() => (isDone = true))])
}

function numbersFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, nth) => first + nth)
}
