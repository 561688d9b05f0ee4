import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { packElements } from '../structures/listpack'
import { elementSizeBefore } from '../structures/listpack-element'
import { elementText, int64 } from '../testing/arbitraries'
import { createTestStore } from '../testing/test-store'
import { repeating } from './entry-roles'
import { ListpackBlock } from './listpack-block'
import { lookInside } from './look-inside'
import type { PackedBlock, PieceRole } from './packed-block'

function setUp() {
  const store = createTestStore()
  return { ...store, inside: () => lookInside(store.engine.keyspace, 0, Bytes.of('k')) }
}

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `m${n}`)
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0)

function valuesOf(block: PackedBlock, ...roles: PieceRole[]) {
  const pieces = block.pieces(0, Infinity).filter(({ role }) => roles.includes(role))
  return pieces.map(({ value }) => value.toString())
}

function expectTiled(block: PackedBlock) {
  const { buffer, start, length } = block.bytes
  const pieces = block.pieces(0, Infinity)
  let end = 0
  pieces.forEach((piece, number) => {
    const size = piece.encodingBytes + piece.dataBytes + piece.backLengthBytes
    expect([piece.offset, block.pieceAt(end), block.pieceAt(end + size - 1)]).toEqual([end, number, number])
    end += size
    if (piece.backLengthBytes > 0) expect(elementSizeBefore(buffer, start + end)).toBe(size)
    if (piece.encoding?.startsWith('str')) expect(piece.dataBytes).toBe(piece.value.length)
    expect(block.pieces(number, 1).map(({ offset, role }) => [offset, role])).toEqual([
      [piece.offset, piece.role],
    ])
  })
  expect([end, pieces.length, block.pieces(pieces.length, 5)]).toEqual([length, block.pieceCount, []])
}

test("a list's nodes hold its elements, their entries tile the bytes, and looking unpacks none", () => {
  const { call, inside } = setUp()
  const elements = fc.array(elementText, { minLength: 1, maxLength: 30, size: 'max' })
  fc.assert(
    fc.property(elements, fc.constantFrom(-5, -1, 3), fc.nat(1), (elements, size, depth) => {
      call('DEL k')
      call(['CONFIG', 'SET', 'list-max-listpack-size', size, 'list-compress-depth', depth])
      call(['RPUSH', 'k', ...elements])
      const { block, chain } = inside()
      const before = [chain?.nodes(0, Infinity), call('MEMORY USAGE k')]
      const blocks = block ? [block] : chain.nodes(0, Infinity).map((_, number) => chain.block(number))
      blocks.forEach(expectTiled)
      expect(blocks.flatMap((each) => valuesOf(each, 'element'))).toEqual(elements)
      chain?.nodes(1, Infinity).forEach(({ first, count }, nth) => {
        expect(valuesOf(blocks[nth + 1], 'element')).toEqual(elements.slice(+first, +first + count))
      })
      expect([chain?.nodes(0, Infinity), call('MEMORY USAGE k')]).toEqual(before)
    }),
    { numRuns: 40 },
  )
})

test('entries are named by their role and their encoding', () => {
  const { call, inside } = setUp()
  const described = () =>
    inside()
      .block.pieces(0, 99)
      .map(({ role, encoding, value }) => [role, encoding ?? '-', value.excerpt(13)].join(' '))
  call('ZADD k 1.5 a -300 7 70000 b')
  expect(described()).toEqual([
    'totalBytes - 28',
    'entryCount - 6',
    'member uint7 7',
    'score int13 -300',
    'member str6 a',
    'score str6 1.5',
    'member str6 b',
    'score int24 70000',
    'end - 255',
  ])
  call('DEL k')
  call(`HSET k f ${'x'.repeat(64)}`)
  call('HPEXPIREAT k 4000000000000 FIELDS 1 f')
  expect(described().slice(2, -1)).toEqual([
    'field str6 f',
    'value str12 xxxxxxxxxxxxx',
    'expiry int64 4000000000000',
  ])
})

test('a listpack is counted and paged past what its header can count', () => {
  const block = new ListpackBlock(packElements([...Array(70_000).keys()]), repeating('field', 'value'))
  const last = block.pieces(70_000, 5).map(({ role, value }) => `${role} ${value}`)
  expect([block.entryCount, last]).toEqual([70_000, ['field 69998', 'value 69999', 'end 255']])
})

test("an intset's members are in order, as wide as the widest", () => {
  const { call, inside } = setUp()
  fc.assert(
    fc.property(fc.uniqueArray(int64, { minLength: 1 }), (members) => {
      call('DEL k')
      call(['SADD', 'k', ...members.map(String)])
      const { block } = inside()
      expectTiled(block)
      expect(valuesOf(block, 'member')).toEqual(members.toSorted((a, b) => (a < b ? -1 : 1)).map(String))
      const width = [2, 4, 8].find((bytes) =>
        members.every((each) => BigInt.asIntN(8 * bytes, each) === each),
      )
      expect([block.width, valuesOf(block, 'width')]).toEqual([width, [String(width)]])
    }),
  )
})

test("a stream's nodes hold each entry's ID and values, deleted ones too", () => {
  const { call, inside } = setUp()
  call('CONFIG SET stream-node-max-entries 3')
  const entry = fc.array(fc.tuple(fc.constantFrom('a', 'b'), fc.nat().map(String)), {
    minLength: 1,
    maxLength: 2,
  })
  fc.assert(
    fc.property(fc.array(entry, { minLength: 2 }), (entries) => {
      call('DEL k')
      entries.forEach((pairs, nth) => call(['XADD', 'k', `${nth + 1}-0`, ...pairs.flat()]))
      call('XDEL k 1-0')
      const { chain } = inside()
      const nodes = chain.nodes(0, Infinity)
      const blocks = nodes.map((_, number) => chain.block(number))
      blocks.forEach(expectTiled)
      expect(blocks.flatMap((block) => valuesOf(block, 'value'))).toEqual(
        entries.flat().map(([, value]) => value),
      )
      const times = nodes.flatMap(({ first }, nth) =>
        valuesOf(blocks[nth], 'msOffset').map((ms) => parseInt(first) + +ms),
      )
      expect(times).toEqual(entries.map((_, nth) => nth + 1))
      expect([sum(nodes.map(({ count }) => count)), nodes[0].deleted]).toEqual([entries.length - 1, 1])
      expect(chain.nodes(1, 2)).toEqual(nodes.slice(1, 3))
    }),
    { numRuns: 40 },
  )
})

test('a hash table shows each name once, as far from home as it says, and looking moves no resize along', () => {
  const { call, inside } = setUp()
  call('CONFIG SET set-max-listpack-entries 0')
  const resizes = new Set<string>()
  const names = numbered(420)
  const check = (held: string[]) => {
    const { table } = inside()
    const { load } = table
    const slots = table.slots(0, Infinity).filter(({ entry }) => entry !== null && entry !== 'moved')
    expect(slots.map(({ entry }) => entry.name.toString()).sort()).toEqual(held.toSorted())
    expect(slots.map(({ entry, array }) => (entry.home + entry.probes - 1) % load.arrays[array])).toEqual(
      slots.map(({ slot }) => slot),
    )
    expect(sum(load.probeCounts)).toBe(held.length)
    expect(load.meanProbes).toBeCloseTo(sum(slots.map(({ entry }) => entry.probes)) / held.length)
    expect(inside().table.load).toEqual(load)
    if (load.arrays.length === 2) resizes.add(load.arrays.join(' to '))
  }
  names.forEach((name, nth) => (call(['SADD', 'k', name]), check(names.slice(0, nth + 1))))
  names.slice(0, -1).forEach((name, nth) => (call(['SREM', 'k', name]), check(names.slice(nth + 1))))
  expect([...resizes]).toEqual(expect.arrayContaining(['512 to 1024', '1024 to 512']))
})

test('a search follows real links, ends at the member, and its spans add up to its rank', () => {
  const { call, inside } = setUp()
  call('CONFIG SET zset-max-listpack-entries 0')
  const scores = fc.array(fc.nat(20), { minLength: 1, maxLength: 300, size: 'max' })
  fc.assert(
    fc.property(scores, fc.nat(), (scores, pick) => {
      call('DEL k')
      call(['ZADD', 'k', ...scores.flatMap((score, nth) => [score, `m${nth}`]), 9, 'gone'])
      call('ZREM k gone')
      const member = `m${pick % scores.length}`
      const rank = call(['ZRANK', 'k', member])
      const order = call('ZRANGE k 0 -1')
      const { skiplist } = inside()
      const { towers, steps } = skiplist.searchFor(skiplist.rankOf(Bytes.of(member)), 0)
      const towerAt = (at: number) => towers.find((tower) => tower.rank === at)

      let at = -1
      for (const { level, from, to, taken } of steps) {
        expect([from, towerAt(from).spans[level], taken]).toEqual([at, to - from, to < rank])
        expect(towerAt(to).member.toString()).toBe(order[to])
        if (taken) at = to
      }
      expect(sum(steps.filter(({ taken }) => taken).map(({ from, to }) => to - from))).toBe(rank)
      expect(towerAt(at + towerAt(at).spans[0]).member.toString()).toBe(member)
      expect(skiplist.towers(0, Infinity).map((tower) => tower.member.toString())).toEqual(order)
    }),
  )
})

test("a string's parts add up to its memory", () => {
  const { call, inside } = setUp()
  fc.assert(
    fc.property(elementText, fc.boolean(), (text, isAppended) => {
      call(['SET', 'k', text])
      if (isAppended) call('APPEND k x')
      const { allocations } = inside()
      const parts = allocations.flat()
      const encoding = call('OBJECT ENCODING k')
      expect(sum(parts.map(({ bytes }) => bytes))).toBe(call('MEMORY USAGE k'))
      expect(allocations).toHaveLength(encoding === 'raw' ? 2 : 1)
      expect(parts.find(({ role }) => role === 'text')?.bytes ?? 0).toBe(
        encoding === 'int' ? 0 : call('STRLEN k'),
      )
    }),
  )
})
