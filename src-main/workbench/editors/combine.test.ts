import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SnapshotSource } from '../../sources/snapshot-source'
import { walkResult } from './combination'
import { bytes, createBench, numbered, textOf } from './testing/bench'

const job = 'preview'
const sets = { type: 'set' as const, operation: 'intersect' as const, others: [bytes('other')] }

describe('suggestions', () => {
  test('are the other keys of the wanted types that contain the text, with the exact name first', async () => {
    const { app, ask } = createBench()
    for (const name of ['k', 'a:k', 'k\xfe', 'K[1]', 'k1']) app(['SADD', name, 'm'])
    app('ZADD k2 1 m')
    app('SET k3 1')
    const names = async (text: string, types: ('set' | 'zset')[]) =>
      (await ask('combine.suggest', { text: bytes(text), types, cursor: null })).keys.map(({ name }) =>
        textOf({ head: name }),
      )
    expect((await names('k', ['set', 'zset'])).sort()).toEqual(['K[1]', 'a:k', 'k1', 'k2', 'k\xfe'])
    expect(await names('', ['zset'])).toEqual(['k2'])
    expect(await names('k[1]', ['set'])).toEqual(['K[1]'])
    expect(await names('\xfe', ['set'])).toEqual(['k\xfe'])
    app('SADD a:k1 m')
    expect(await names('k1', ['set'])).toEqual(['k1', 'a:k1'])
  })

  test('go through a large database a stretch at a time', async () => {
    const { app, ask } = createBench()
    for (let nth = 0; nth < 30; nth++)
      app(['MSET', ...numbered(`n${nth}:`, 2000).flatMap((name) => [name, 1])])
    app('SADD rare:1 m')
    const request = { text: bytes('rare'), types: ['set' as const] }
    const first = await ask('combine.suggest', { ...request, cursor: null })
    expect(first.cursor).not.toBeNull()
    const second = await ask('combine.suggest', { ...request, cursor: first.cursor })
    expect([[...first.keys, ...second.keys], second.cursor]).toEqual([
      [{ name: bytes('rare:1'), type: 'set' }],
      null,
    ])
  })
})

test('a preview has the members and scores that storing gives, and writes nothing', async () => {
  const { app, ask, engine } = createBench()
  const score = fc.constantFrom('0', '1', '-2', '0.1', '0.7', '1e300', 'inf', '-inf')
  const operand = fc.record({
    members: fc.dictionary(fc.constantFrom('a', 'b', 'c', '1', '\xfe'), score),
    plain: fc.boolean(),
    weight: score,
  })
  const combination = fc.record({
    type: fc.constantFrom('set', 'zset'),
    operation: fc.constantFrom('intersect', 'unite', 'subtract'),
    aggregate: fc.constantFrom('SUM', 'MIN', 'MAX'),
  })
  await fc.assert(
    fc.asyncProperty(
      combination,
      fc.array(operand, { minLength: 2, maxLength: 4 }),
      async (how, operands) => {
        app('FLUSHALL')
        const names = ['k', ...numbered('o', operands.length - 1)]
        operands.forEach(({ members, plain }, nth) => {
          const add = (member: string) =>
            how.type === 'set' || plain
              ? ['SADD', names[nth]!, member]
              : ['ZADD', names[nth]!, members[member]!, member]
          for (const member of Object.keys(members)) app(add(member))
        })
        const request = {
          ...how,
          others: names.slice(1).map(bytes),
          weights: operands.map(({ weight }) => weight),
        }
        const { changes } = engine.status()
        const { count, rows } = await ask('combine.preview', { ...request, job })
        expect(engine.status().changes).toBe(changes)

        app('SET out old')
        const agreed = count > 0 ? 'replace' : 'delete'
        expect(await ask('combine.store', { ...request, target: bytes('out'), agreed })).toEqual({
          stored: count,
        })
        const members = rows.map(({ member }) => textOf(member))
        if (how.type === 'set')
          return void expect(members.sort()).toEqual((app('SMEMBERS out') as string[]).sort())
        expect(members).toEqual(app('ZRANGE out 0 -1 REV'))
        const scores = members.map((member) => String(app(['ZSCORE', 'out', member])).replace(/^-0$/, '0'))
        expect(rows.map(({ score }) => score)).toEqual(scores)
      },
    ),
    { numRuns: 300 },
  )
})

test('a large preview counts exactly, keeps the highest scores and never builds the result', async () => {
  const { app, ask, fill, commandsOf } = createBench()
  fill(
    'ZADD',
    numbered('m', 20_000).flatMap((member, score) => [score, member]),
  )
  app(['SADD', 'other', 'extra', ...numbered('m', 3000)])
  const commands = await commandsOf(async () => {
    const { count, rows } = await ask('combine.preview', { ...sets, type: 'zset', operation: 'unite', job })
    expect([count, rows.length, rows[0]!.score, rows[99]!.score]).toEqual([20_001, 100, '19999', '19900'])
  })
  expect(commands.filter((name) => /UNION|RANGE|MEMBERS/.test(String(name)))).toEqual([])
})

test('a preview says when a key was written while it was read', async () => {
  const { app, ask, fill } = createBench()
  fill('SADD', numbered('m', 3000))
  setImmediate(() => app('SADD k late'))
  expect(await ask('combine.preview', { ...sets, operation: 'subtract', job })).toMatchObject({
    changedMeanwhile: true,
  })
})

test('a result is read from a snapshot too, and the reading can be cancelled', async () => {
  const { engine, fill } = createBench()
  fill('SADD', numbered('m', 3000))
  const snapshot = new SnapshotSource(engine)
  const request = { ...sets, source: 'snapshot', db: 0, key: bytes('k'), weights: [] }
  let count = 0
  const walk = (signal?: AbortSignal) =>
    walkResult(snapshot, { ...request, operation: 'unite', aggregate: 'SUM' }, { signal }, (batch) => {
      count += batch.length
      return true
    })
  await walk()
  expect(count).toBe(3000)

  const controller = new AbortController()
  setImmediate(() => controller.abort(new Error('cancelled')))
  await expect(walk(controller.signal)).rejects.toThrow('cancelled')
  expect(count).toBeLessThan(4000)
})

test('a key of another type, and a weight that is no number, are refused', async () => {
  const { app, outcome } = createBench()
  app('ZADD k 1 a')
  expect(await outcome('combine.preview', { ...sets, type: 'zset', weights: ['x'], job })).toBe('invalid')
  app('SET other 1')
  expect(await outcome('combine.preview', { ...sets, type: 'zset', job })).toBe('invalid')
})

describe('storing', () => {
  function benchWithSets() {
    const bench = createBench()
    bench.app('SADD k a b')
    bench.app('SADD other b c')
    const store = (target: string, agreed: 'replace' | 'delete' | null = null) =>
      bench.ask('combine.store', { ...sets, target: bytes(target), agreed })
    return { ...bench, store }
  }

  test('asks before it replaces a key, which keeps its expiry', async () => {
    const { app, store } = benchWithSets()
    expect(await store('new')).toEqual({ stored: 1 })
    app('PEXPIRE k 5000')
    expect(await store('k')).toEqual({ would: 'replace', type: 'set', length: 2 })
    expect(app('SCARD k')).toBe(2)
    await store('k', 'replace')
    expect([app('SMEMBERS k'), app('PTTL k')]).toEqual([['b'], 5000])
  })

  test('asks again if the result has become empty, and would delete the target', async () => {
    const { app, store, outcome } = benchWithSets()
    app('RPUSH out x')
    app('SREM other b')
    expect(await store('out', 'replace')).toEqual({ would: 'delete', type: 'list', length: 1 })
    expect(app('EXISTS out')).toBe(1)
    expect(await store('out', 'delete')).toEqual({ stored: 0 })
    expect(app('EXISTS out')).toBe(0)
    expect(await outcome('combine.store', { ...sets, target: bytes('out'), agreed: null })).toBe('invalid')
  })
})
