import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap } from '../memory/heap'
import { MemberTable } from '../structures/member-table'
import { Sweep } from './sweep'

const round = fc.record({ adds: fc.boolean(), from: fc.nat(300), count: fc.nat(1500), groups: fc.nat(100) })

test('a sweep hands out just the names of its start, while the table grows and shrinks', () => {
  fc.assert(
    fc.property(fc.nat(1000), fc.array(round, { maxLength: 5 }), (size, rounds) => {
      const members = new MemberTable(new Heap())
      const names = Array.from({ length: size + 1 }, (_, number) => `name:${number}`)
      for (const name of names) members.add(Bytes.of(name))
      const sweep = new Sweep(members.table)
      const seen: string[] = []
      const note = (records) =>
        records?.forEach((record) => seen.push(String(members.table.records.name(record))))
      for (const { adds, from, count, groups } of rounds) {
        for (let number = from; number < from + count; number++) {
          const name = Bytes.of(`name:${number}`)
          note(sweep.claim(name))
          members[adds ? 'add' : 'delete'](name)
        }
        note(sweep.advance(groups))
      }
      note(sweep.advance(Infinity))
      expect(seen.sort().join()).toBe(names.sort().join())
    }),
    { numRuns: 50 },
  )
})
