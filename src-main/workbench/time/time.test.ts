import { expect, test, vi } from 'vitest'
import { compareHandlers } from '../compare'
import { createDesk } from '../csv/testing/desk'
import { FileTokens } from '../file-tokens'
import { Jobs } from '../jobs'
import { createTestWindow } from '../testing/test-window'
import { checkpointHandlers } from './checkpoint-handlers'
import { clockHandlers } from './clock-handlers'

const job = 'job'
const HOUR = 3_600_000

function setUp() {
  const jobs = new Jobs()
  return createTestWindow((sources, engine) => ({
    ...checkpointHandlers(engine, jobs),
    ...clockHandlers(engine, jobs),
    ...compareHandlers(engine, sources, new FileTokens(), jobs),
  }))
}

test('a name is overwritten only when the window says so', async () => {
  const { ask, call } = setUp()
  const save = (name, overwrite) => ask('checkpoints.save', { job, name, overwrite })
  await save('a', false)
  call('SET k 1')
  await expect(save('a', false)).rejects.toMatchObject({ code: 'exists' })
  await expect(save('名'.repeat(86), false)).rejects.toMatchObject({ code: 'invalid' })
  await save('a', true)
  expect(await ask('checkpoints.watch', {})).toMatchObject([{ name: 'a', keys: 1 }])
})

test('an expiry that nobody touched is no difference, after a reset or a restore too', async () => {
  const { ask, call, engine, clock } = setUp()
  const counts = async () => (await ask('checkpoints.preview', { job, name: 'a' })).counts
  await engine.clock.advance(HOUR)
  for (const line of ['SET lock 1 EX 100', 'SET brief 1 EX 1', 'SET edited 1']) call(line)
  await engine.checkpoints.save('a')
  clock.advance(5000)
  call('MSET edited 2 new 1')
  await engine.clock.reset()
  expect(await counts()).toEqual({ same: 1, changed: 1, added: 1, removed: 1 })
  await ask('checkpoints.restore', { job, name: 'a' })
  expect(await counts()).toEqual({ same: 3, changed: 0, added: 0, removed: 0 })
})

test('a single key can be copied back from a checkpoint', async () => {
  const { ask, call, engine } = setUp()
  call('SET k old')
  await engine.checkpoints.save('a:b')
  call('MSET k new other 1')
  await ask('compare.run', { job, before: 'checkpoint:a:b', after: 'local' })
  await ask('compare.planCopy', { job, from: 'checkpoint:a:b', chosen: { shown: 'changed' }, revive: false })
  await ask('compare.copy', { job })
  expect(call('MGET k other')).toEqual(['old', '1'])
})

test('a flood of changes by an app is one event', async () => {
  const { ask, engine, events } = setUp()
  await ask('clock.advance', { job, ms: 1 })
  await ask('clock.watch', {})
  for (let i = 0; i < 100; i++) await engine.clock.advance(1000)
  await engine.clock.reset()
  await vi.waitFor(() => expect(events).toMatchObject([['clock.changed', { mode: 'real' }]]))
})

test('a CSV file has real times while the clock is off', async () => {
  const { call, engine, exportGrid, importAs, lines } = createDesk()
  await engine.clock.advance(HOUR)
  call('HSETEX k EX 60 FIELDS 1 token t')
  await exportGrid({ kind: 'fields', filter: Buffer.alloc(0) })
  expect(lines()[1]).toBe('token,t,2030-01-01T00:01:00.000Z')
  await importAs('hash', { key: 'copy' })
  expect(call('HTTL copy FIELDS 1 token')).toEqual([60])
})
