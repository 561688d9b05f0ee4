import { expect, test } from 'vitest'
import { layOutTiles, neighbourOf } from './tiles'

test('areas follow memory, and an arrow key goes to the tile across that edge', () => {
  const entries = [4, 3, 1].map((memoryBytes) => ({ kind: 'rest', keys: 1, memoryBytes }))
  const tiles = layOutTiles(entries, 400, 400, 0)
  expect(tiles.map(({ width, height }) => Math.round((width * height) / 20_000))).toEqual([4, 3, 1])

  const square = (left, top, width = 10) => ({ entry: entries[0], left, top, width, height: 10 })
  const [wide, first, second] = [square(0, 0, 30), square(0, 12), square(12, 12, 18)]
  const from = (tile, key) => neighbourOf([wide, first, second], tile, key)
  expect([from(wide, 'ArrowDown'), from(second, 'ArrowLeft'), from(first, 'ArrowUp')]).toEqual([
    second,
    first,
    wide,
  ])
  expect(from(wide, 'ArrowRight')).toBeUndefined()
})
