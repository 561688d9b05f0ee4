import { setImmediate as settled } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { effectScope } from 'vue'
import { usePagedRows } from './paged-rows'

const numbered = (count) => Array.from({ length: count }, (_, at) => `row${at}=0`)

/** Rows are `id=version`. A request is answered, from the data of that moment, when the test says so. */
function setUp(data) {
  const requests = []
  const scope = effectScope()
  const rows = scope.run(() =>
    usePagedRows({
      fetch: (range, anchor) => new Promise((resolve) => requests.push({ ...range, anchor, resolve })),
      idOf: (row) => row.split('=')[0],
      versionOf: (row) => row.split('=')[1],
    }),
  )
  async function answer(error) {
    const { start, count, resolve } = requests.shift()
    const value = { total: data.length, start, rows: data.slice(start, start + count) }
    resolve(error ? { ok: false, error } : { ok: true, value })
    await settled()
  }
  return { rows, requests, answer, scope }
}

test('rows are fetched for a list that did not follow its page', async () => {
  const { rows, requests, answer } = setUp(numbered(5000))
  rows.show({ start: 3000, count: 20 })
  await answer()
  rows.reload()
  requests[0].start = 1000
  await answer()
  await answer()
  expect(requests).toHaveLength(0)
  expect(rows.find('row3000')?.index).toBe(3000)
})

test('a row that a reload finds unchanged stays the same object', async () => {
  const data = [
    { id: 'a', value: Uint8Array.of(1) },
    { id: 'b', value: Uint8Array.of(2) },
  ]
  const rows = effectScope().run(() =>
    usePagedRows({
      fetch: async () => ({ ok: true, value: { total: 2, start: 0, rows: structuredClone(data) } }),
      idOf: ({ id }) => id,
    }),
  )
  await rows.reload()
  const [first] = rows.page.rows
  data[1].value[0] = 3
  await rows.reload()
  expect(rows.page.rows).toEqual(data)
  expect(rows.page.rows[0]).toBe(first)
})

test('however much is asked for meanwhile, one request follows the one in flight', async () => {
  const { rows, requests, answer } = setUp(numbered(5000))
  for (let start = 0; start <= 3000; start += 100) {
    rows.show({ start, count: 20 })
    rows.reload()
  }
  expect(requests).toHaveLength(1)
  await answer()
  await answer()
  expect(requests).toHaveLength(0)
  expect(rows.find('row3000')).toEqual({ row: 'row3000=0', index: 3000 })
})

test('scrolling within the loaded rows asks for nothing', async () => {
  const { rows, requests, answer } = setUp(numbered(5000))
  rows.show({ start: 100, count: 20 })
  await answer()
  rows.show({ start: 110, count: 20 })
  expect(requests).toHaveLength(0)
})

test('a reload names the first row on screen as its anchor', async () => {
  const { rows, requests, answer } = setUp(numbered(5000))
  rows.show({ start: 100, count: 20 })
  await answer()
  rows.reload()
  expect(requests[0].anchor).toEqual({ row: 'row100=0', index: 100 })
})

test('an answer to an earlier query is dropped', async () => {
  const { rows, answer } = setUp(numbered(500))
  rows.show({ start: 200, count: 20 })
  rows.reset()
  await answer()
  expect(rows.page).toBeNull()
  await answer()
  expect(rows.page.start).toBe(0)
})

test('a reload waits for rows that were fetched after it', async () => {
  const { rows, answer } = setUp(numbered(3))
  let done = false
  rows.reload()
  rows.reload().then(() => (done = true))
  await answer()
  expect(done).toBe(false)
  await answer()
  expect(done).toBe(true)
})

test('a reload marks new and changed rows, but not those that slid into range', async () => {
  const data = numbered(500)
  const { rows, answer } = setUp(data)
  rows.show({ start: 0, count: 20 })
  await answer()
  data.splice(0, 5, 'fresh=0', 'row4=1')
  rows.reload()
  await answer()
  expect([...rows.page.changed]).toEqual(['fresh', 'row4'])
  data.unshift('unfolded=0')
  rows.reloadQuietly()
  await answer()
  expect([...rows.page.changed]).toEqual([])
})

test('a failure is not retried, and keeps the rows unless the query has changed', async () => {
  const { rows, requests, answer } = setUp(numbered(3))
  const error = { code: 'unavailable', message: 'Down.' }
  rows.reload()
  await answer()
  rows.reload()
  await answer(error)
  expect([rows.failure, rows.page.total, requests.length]).toEqual([error, 3, 0])
  rows.reset()
  await answer(error)
  expect(rows.page).toBeNull()
})

test('nothing is fetched once its owner is gone', () => {
  const { rows, requests, scope } = setUp([])
  scope.stop()
  rows.reload()
  expect(requests).toHaveLength(0)
})
