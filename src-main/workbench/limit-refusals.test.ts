import { expect, test } from 'vitest'
import { leaveSpare } from '../../engine/testing/spare-memory'
import { bytes } from './testing/test-window'
import { createUndoDesk, job } from './undo/testing/undo-desk'

const MB = 2 ** 20

test('a large undo that would pass maxmemory is refused, and works once there is room', async () => {
  const { app, type, undo } = await createUndoDesk()
  await app(['EVAL', "for i = 1, 2000 do redis.call('SETRANGE', i, 1000, 'x') end", 0])
  await type('FLUSHALL')
  await app('CONFIG SET maxmemory 1mb')
  await expect(undo()).rejects.toThrow('would take about 2 MB, and maxmemory is 1 MB')
  expect(await app('CONFIG SET maxmemory 3mb', 'DBSIZE')).toBe(0)
  expect([await undo(), await app('DBSIZE')]).toEqual([{ state: 'done', passed: 0 }, 2000])
})

test('a CSV file that does not fit is refused with the cause', async () => {
  const { app, ask, file } = await createUndoDesk()
  const token = file('rows.csv', `${'x'.repeat(1000)}\n`.repeat(2000))
  const { layout } = await ask('csv.sample', { file: token, layout: {} })
  const target = { source: 'local', db: 0, key: bytes('rows'), type: 'list', replace: false }
  const request = { job, file: token, layout, columns: { name: 0, value: 0, expiry: null }, ...target }
  await app(['CONFIG', 'SET', 'maxmemory', MB])
  await expect(ask('csv.import', request)).rejects.toThrow('OOM')
  leaveSpare(-8, 'file')
  await expect(ask('csv.rehearse', request)).rejects.toThrow('Cannot read rows.csv: out of memory')
  expect(await app('DBSIZE')).toBe(0)
})

test('a filter that takes too long says so each time, and never shows a part as all', async () => {
  const { app, ask } = await createUndoDesk()
  await app(['SET', 'a'.repeat(100_000), 1])
  const filter = { text: bytes(`*${'a'.repeat(4000)}b`), glob: true, type: null }
  const selection = [{ kind: 'folder', path: bytes(''), selected: true }]
  for (let round = 0; round < 2; round++)
    await expect(ask('bulk.plan', { job, source: 'local', db: 0, filter, selection })).rejects.toThrow(
      'takes too long to match',
    )
})
