import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap, NO_BLOCK } from '../memory/heap'
import { seededRandom } from '../testing/seeded-random'
import { MemberTable } from './member-table'

/** Adds or removes a run of names: enough at once to start a resize, and often to stop inside one. */
const burst = fc.record({ adds: fc.boolean(), from: fc.nat(3000), count: fc.nat(2500) })

function modelledTable() {
  const heap = new Heap()
  const members = new MemberTable(heap)
  const model = new Set<string>()
  const apply = ({ adds, from, count }: { adds: boolean; from: number; count: number }) => {
    for (let number = from; number < from + count; number++) {
      const name = `name:${number}`
      const changed = adds ? members.add(Bytes.of(name)) : members.delete(Bytes.of(name))
      if (changed !== (model.has(name) !== adds)) throw new Error(`${name} was misplaced`)
      model[adds ? 'add' : 'delete'](name)
    }
  }
  const { table } = members
  return { heap, members, table, model, apply, nameOf: (record) => String(table.records.name(record)) }
}

test('it holds what a Set holds through growing and shrinking, and frees every byte', () => {
  fc.assert(
    fc.property(fc.array(burst, { maxLength: 8 }), (bursts) => {
      const { heap, members, table, model, apply, nameOf } = modelledTable()
      for (const each of bursts) {
        apply(each)
        const names: string[] = []
        table.forEach((record) => names.push(nameOf(record)))
        expect(names.sort().join()).toBe([...model].sort().join())
        expect(members.byteSize).toBe(heap.allocatedBytes)
      }
      members.release()
      expect(heap.allocatedBytes).toBe(0)
    }),
    { numRuns: 30 },
  )
})

test('a scan visits each name that stays exactly once, whatever is written in between', () => {
  fc.assert(
    fc.property(burst, fc.array(fc.tuple(burst, fc.integer({ min: 1, max: 300 }))), (first, rounds) => {
      const { table, model, apply, nameOf } = modelledTable()
      apply({ ...first, adds: true })
      let stayed = [...model]
      const seen: string[] = []
      let cursor = table.scan(0, 1, (record) => seen.push(nameOf(record)))
      while (cursor !== 0) {
        const [writes, count = 500] = rounds.pop() ?? []
        if (writes) apply(writes)
        stayed = stayed.filter((name) => model.has(name))
        cursor = table.scan(cursor, count, (record) => seen.push(nameOf(record)))
      }
      const visited = new Set(seen)
      expect(visited.size).toBe(seen.length)
      expect(stayed.filter((name) => !visited.has(name))).toEqual([])
    }),
    { numRuns: 30 },
  )
})

test('random picks are even, also in the middle of a resize', () => {
  const { table, apply, nameOf } = modelledTable()
  const random = seededRandom(1)
  expect(table.random(random)).toBe(NO_BLOCK)
  apply({ adds: true, from: 0, count: 194 })
  const picks = new Map<string, number>()
  for (let left = 194_000; left > 0; left--) {
    const name = nameOf(table.random(random))
    picks.set(name, (picks.get(name) ?? 0) + 1)
  }
  expect(picks.size).toBe(194)
  expect([...picks.values()].filter((count) => Math.abs(count - 1000) > 220)).toEqual([])
})
