import { expect, test, vi } from 'vitest'
import { bytes, createTestWindow, text } from '../../testing/test-window'
import { noFilter } from '../key-filter'

const namesOf = ({ names }) => names.map(({ head }) => text(head))
const prefixes = (from, to) => ({ from: bytes(from), to: bytes(to) })

function createBulk() {
  const window = createTestWindow()
  async function plan(folder, filter = {}) {
    const selection = [{ kind: 'folder', path: bytes(folder), selected: true }]
    const query = { source: 'local', db: 0, filter: { ...noFilter, ...filter } }
    const planned = await window.ask('bulk.plan', { job: 'job', ...query, selection })
    const named = { job: 'job', plan: planned.plan }
    return {
      ...planned,
      preview: (destination) => window.ask('bulk.previewMove', { ...named, destination }),
      run: (kind, more = {}) => window.ask('bulk.run', { ...named, action: { kind, ...more } }),
    }
  }
  return { ...window, plan }
}

test('deleting a folder takes the keys that were counted, and none that came later', async () => {
  const { call, plan } = createBulk()
  for (let n = 0; n < 2000; n++) call(['SET', `c[1]:${n % 7}:${n}`, 1])
  call('MSET c1:x 1 c[1] 1')
  const planned = await plan('c[1]:')
  expect([planned.count, text(planned.prefix), namesOf(planned)[0]]).toEqual([2000, 'c[1]:', 'c[1]:0:0'])
  call('SET c[1]:late 1')
  expect(await planned.run('delete')).toEqual({ done: 2000, skipped: 0, left: 0, refusal: null })
  expect(call('KEYS *').sort()).toEqual(['c1:x', 'c[1]', 'c[1]:late'])
})

test('under a type filter, a key that has become another type since the count is spared', async () => {
  const { call, plan } = createBulk()
  for (const key of ['q:1', 'q:2']) call(['RPUSH', key, 'a'])
  call('SET q:3 1')
  const planned = await plan('q:', { type: 'list' })
  call('SET q:2 1')
  expect(await planned.run('delete')).toMatchObject({ done: 1, skipped: 1 })
  expect(call('KEYS *').sort()).toEqual(['q:2', 'q:3'])
})

test('a plan that was dropped, superseded or run does nothing', async () => {
  const { call, ask, plan } = createBulk()
  call('MSET a:1 1 b:1 1')
  const superseded = await plan('a:')
  const dropped = await plan('b:')
  await ask('bulk.drop', { plan: dropped.plan })
  const spent = await plan('a:')
  await spent.run('expire', { expiry: null })
  for (const { run } of [superseded, dropped, spent])
    await expect(run('delete')).rejects.toThrow('out of date')
  expect(call('DBSIZE')).toBe(2)
})

test('expiries are set and removed, and a time that has passed deletes nothing', async () => {
  const { call, plan } = createBulk()
  call('MSET s:1 1 s:2 1 other 1')
  const planned = await plan('s:')
  await expect(planned.run('expire', { expiry: { at: 5 } })).rejects.toThrow('That time has passed')
  await planned.run('expire', { expiry: { after: 9000 } })
  expect(['s:1', 's:2', 'other'].map((key) => call(['PTTL', key]))).toEqual([9000, 9000, -1])
  expect(await (await plan('')).run('expire', { expiry: null })).toMatchObject({ done: 2, skipped: 1 })
  expect(call('PTTL s:1')).toBe(-1)
})

test.each([
  [false, { done: 1, skipped: 4 }, ['mine', 'old', 'late', 'old'], ['a:2', 'a:3']],
  [true, { done: 2, skipped: 3 }, ['mine', 'mine', 'late', 'old'], ['a:3']],
])(
  'a move overwrites only the keys that its preview counted, if asked: %s',
  async (overwrite, report, values, kept) => {
    for (const destination of [prefixes('a:', 'b:'), { db: 3 }]) {
      const { call, plan } = createBulk()
      const [db, prefix] = 'db' in destination ? [3, 'a:'] : [0, 'b:']
      function there(name, ...words) {
        call(['SELECT', db])
        const answer = call([name, ...words.map((word) => (typeof word === 'number' ? prefix + word : word))])
        call('SELECT 0')
        return answer
      }
      for (const n of [1, 2, 3, 4, 5]) call(['SET', `a:${n}`, 'mine', 'PX', 7000])
      there('MSET', 2, 'old', 4, 'old')
      const planned = await plan('a:')
      const { moved, collisions } = await planned.preview(destination)
      expect([namesOf(moved)[0], namesOf(collisions)]).toEqual([`${prefix}1`, [`${prefix}2`, `${prefix}4`]])
      there('SET', 3, 'late')
      call('DEL a:4 a:5')
      expect(await planned.run('move', { destination, overwrite })).toMatchObject(report)
      expect([there('MGET', 1, 2, 3, 4), there('PTTL', 1), call('KEYS a:*').sort()]).toEqual([
        values,
        7000,
        kept,
      ])
    }
  },
)

test('a move is refused if it goes nowhere, onto its own keys, or where no preview went', async () => {
  const { call, plan } = createBulk()
  call('MSET a:x 1 a:b:x 2')
  const { preview, run } = await plan('a:')
  await expect(preview({ db: 0 })).rejects.toThrow('there already')
  await expect(preview(prefixes('a:b', 'c'))).rejects.toThrow('Not all of the names')
  await expect(preview(prefixes('a:', 'a:b:'))).rejects.toThrow('a:b:x is that of a key which would move too')
  await preview({ db: 1 })
  await expect(run('move', { destination: { db: 2 }, overwrite: true })).rejects.toThrow('needs a preview')
  expect(call('MGET a:x a:b:x')).toEqual(['1', '2'])
})

test('a cancelled job reports exactly how far it came', async () => {
  const { call, jobs, plan, source, window } = createBulk()
  for (let n = 0; n < 1000; n++) call(['SET', n, 1])
  const planned = await plan('')
  source.changes.subscribe({ keyChanged: () => jobs.cancel('job', window) })
  let now = performance.now()
  const slow = vi.spyOn(performance, 'now').mockImplementation(() => (now += 2))
  const { done, left, refusal } = await planned.run('delete').finally(() => slow.mockRestore())
  expect([done + left, left, refusal]).toEqual([1000, call('DBSIZE'), null])
  expect(Math.min(done, left)).toBeGreaterThan(0)
})
