import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'
import { walkTable } from './table-walk'

test.each([
  ['grows', 4000, (call, n) => call(['SET', `new:${n}`, 1])],
  ['shrinks', 20_000, (call, n) => call(['DEL', `key:${500 + n}`])],
])('a key that stays is visited once, and no name twice, while the table %s', (_, size, write) => {
  const { call, engine } = createTestStore()
  for (let n = 0; n < size; n++) call(['SET', `key:${n}`, 1])
  const { cells } = engine.keyspace.databases[0].table
  const slotCounts = new Set()
  const visited: string[] = []
  let written = 0
  for (const walk = walkTable(engine.keyspace, 0, (key) => visited.push(key.name.toString())); ;) {
    slotCounts.add(cells.slotCount)
    if (walk.next().done) break
    // Each pause ends in the middle of a resize, if one comes.
    for (const end = Math.min(19_500, written + 5000); written < end;) {
      const { slotCount } = cells
      write(call, written++)
      if (cells.slotCount !== slotCount) break
    }
  }
  const names = new Set(visited)
  expect(slotCounts.size).toBeGreaterThan(2)
  expect(names.size).toBe(visited.length)
  expect(call('KEYS key:*').filter((name) => !names.has(name))).toEqual([])
})
