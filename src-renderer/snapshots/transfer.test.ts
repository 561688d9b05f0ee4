import { setImmediate as settled } from 'node:timers/promises'
import { createPinia, setActivePinia } from 'pinia'
import { expect, test } from 'vitest'
import { connectToStandIn } from '../api/testing/stand-in'
import { useTransfer } from './transfer'

const file = { token: 'token', name: 'shop.rdb' }

/** An empty store, whose import runs until the test ends it. */
function setUp(host = { chooseFileToOpen: async () => file }) {
  const job = { name: null, cancelled: false, end: null }
  const { workbench } = connectToStandIn((name, input) => {
    if (name === 'store.status') return { ok: true, value: { keyCounts: [0] } }
    if (name === 'snapshots.import') return new Promise((end) => Object.assign(job, { name: input.job, end }))
    job.cancelled = name === 'jobs.cancel' && input.job === job.name
    return { ok: true, value: null }
  }, host)
  setActivePinia(createPinia())
  return { transfer: useTransfer(), workbench, job }
}

test('only the progress of its own job is shown', async () => {
  const { transfer, workbench, job } = setUp()
  transfer.startImport()
  await settled()
  await workbench.emit('jobs.progress', { job: job.name, fraction: 0.4, keys: 7 })
  await workbench.emit('jobs.progress', { job: 'another', fraction: 0.9, keys: 99 })
  expect(transfer.step).toMatchObject({ name: 'running', fraction: 0.4, keys: 7 })
})

test.each([
  ['closes the dialog', { ok: false, error: { code: 'cancelled', message: '' } }, undefined],
  ['that came too late still shows what was imported', { ok: true, value: { keys: 2 } }, 'imported'],
])('a cancel %s', async (_, answer, stepName) => {
  const { transfer, job } = setUp()
  const importing = transfer.startImport()
  await settled()
  await transfer.dismiss()
  expect([job.cancelled, transfer.step.name]).toEqual([true, 'running'])
  job.end(answer)
  await importing
  expect(transfer.step?.name).toBe(stepName)
})

test('a file that the host cannot take is reported', async () => {
  const { transfer } = setUp({ chooseFileToOpen: () => Promise.reject(new Error('The disk is full.')) })
  await transfer.startImport()
  expect(transfer.step).toEqual({ name: 'failed', direction: 'import', message: 'The disk is full.' })
})
