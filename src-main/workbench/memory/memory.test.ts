import { expect, test } from 'vitest'
import { Jobs } from '../jobs'
import { loadSampleData } from '../samples/sample-data'
import { bytes, createTestWindow, text } from '../testing/test-window'
import { memoryHandlers } from '.'

const range = { start: 0, count: 500 }
const words = (count: number, word: (n: number) => unknown) =>
  Array.from({ length: count }, (_, n) => word(n)).flat()

function setUp() {
  const jobs = new Jobs()
  const bench = createTestWindow((sources) => memoryHandlers(sources, jobs))
  const analyze = (db: number | null = 0, job = 'j') =>
    bench.ask('memory.analyze', { job, source: 'local', db, separator: bytes(':') })
  return { ...bench, jobs, analyze }
}

test('every total is the sum of MEMORY USAGE, for one database or for all', async () => {
  const { call, ask, analyze, source, clock } = setUp()
  await loadSampleData(source, clock.now())
  const sizes = call('KEYS *').map((key) => call(['MEMORY', 'USAGE', key]))
  const whole = { keys: sizes.length, memoryBytes: sizes.reduce((a, b) => a + b) }
  call('SELECT 5')
  call('SET other 1')

  const report = await analyze()
  const folder = await ask('memory.folder', { report: 'j', path: bytes('') })
  const encodings = report.types.flatMap((type) => type.encodings)
  for (const parts of [[report], report.types, encodings, report.databases, report.expiries, folder]) {
    const added = (figure) => parts.reduce((sum, part) => sum + part[figure], 0)
    expect({ keys: added('keys'), memoryBytes: added('memoryBytes') }).toEqual(whole)
  }
  const { rows } = await ask('memory.largestKeys', { report: 'j', range })
  expect(rows.map((row) => row.memoryBytes)).toEqual(sizes.sort((a, b) => b - a).slice(0, 500))
  expect((await analyze(null)).memoryBytes).toBe(whole.memoryBytes + call('MEMORY USAGE other'))
})

test('keys are counted by how soon they expire, and one whose time has passed is left out', async () => {
  const { call, analyze, clock } = setUp()
  for (const seconds of [1, 61, 62, 3602, 40 * 86_400]) call(['SET', `k${seconds}`, 1, 'EX', seconds])
  call('SET lasting 1')
  clock.time += 2000
  const { expiries } = await analyze()
  expect(expiries.filter(({ keys }) => keys > 0).map(({ span, keys }) => `${span} ${keys}`)).toEqual([
    'minute 1',
    'hour 1',
    'day 1',
    'later 1',
    'never 1',
  ])
})

test('keys just past a limit are listed with the setting, and those within it or far past it are not', async () => {
  const { call, ask, analyze } = setUp()
  call(['HSET', 'fields', ...words(513, (n) => [n, 1])])
  call(['HSET', 'value', 'f', 'x'.repeat(70)])
  call(['SADD', 'integers', ...words(600, (n) => n)])
  call(['SADD', 'members', ...words(129, (n) => `m${n}`)])
  call(['ZADD', 'both', ...words(130, (n) => [n, n]), 0, 'x'.repeat(80)])
  call(['RPUSH', 'list', ...words(1100, () => 'abcdefgh')])
  call(['HSET', 'within', 'f', 'x'.repeat(64)])
  call(['HSET', 'far', 'f', 'x'.repeat(97)])
  call(['HSET', 'far-in-one-way', ...words(513, (n) => [n, 1]), 'f', 'x'.repeat(500)])
  call(['SADD', 'far-for-text', 'a', ...words(600, (n) => n)])

  expect((await analyze()).overruns).toBe(6)
  const { rows } = await ask('memory.overruns', { report: 'j', range })
  const listed = rows.map(({ name, overrun }) => [
    text(name.head),
    `${overrun.used}/${overrun.limit} ${overrun.setting}`,
  ])
  expect(Object.fromEntries(listed)).toEqual({
    fields: '513/512 hash-max-listpack-entries',
    value: '70/64 hash-max-listpack-value',
    integers: '600/512 set-max-intset-entries',
    members: '129/128 set-max-listpack-entries',
    both: '80/64 zset-max-listpack-value',
    list: '11007/8192 list-max-listpack-size',
  })
})

test('the window is told once when what was measured changes, and a cancelled run keeps the last result', async () => {
  const { call, ask, analyze, events, jobs, window } = setUp()
  const outdated = () => events.filter(([name]) => name === 'memory.outdated')
  call('SET a 1')
  expect((await analyze()).isOutdated).toBe(false)
  call('COPY a b DB 1')
  expect(outdated()).toEqual([])
  call('MSET a 2 b 3')
  expect(outdated()).toEqual([['memory.outdated', { report: 'j' }]])

  const running = analyze(0, 'second')
  jobs.cancel('second', window)
  await expect(running).rejects.toMatchObject({ code: 'cancelled' })
  expect((await ask('memory.largestKeys', { report: 'j', range })).total).toBe(1)
  await ask('memory.drop', { report: 'j' })
  await expect(ask('memory.largestKeys', { report: 'j', range })).rejects.toMatchObject({ code: 'gone' })
})

test('apps are served during a long run, which counts each key that stays exactly once', async () => {
  const { call, ask, analyze, events } = setUp()
  call(['MSET', ...words(30_000, (n) => [`user:${n}:name`, 1])])
  let written = 0
  const app = setInterval(() => call(['MSET', ...words(20, () => [`new:${written++}`, 1])]), 0)
  const report = await analyze().finally(() => clearInterval(app))
  const entries = await ask('memory.folder', { report: 'j', path: bytes('') })
  const users = entries.find(({ path }) => text(path) === 'user:')
  expect([users.keys, report.isOutdated]).toEqual([30_000, true])
  expect(events).toContainEqual(['jobs.progress', expect.objectContaining({ job: 'j' })])
})
