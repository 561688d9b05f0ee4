import { setImmediate as settled } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { coalesced } from './coalesced'

test('calls during a run share the next, which follows even a failure', async () => {
  const runs = []
  const run = coalesced(() => new Promise((resolve, reject) => runs.push({ resolve, reject })))
  const first = run()
  await settled()
  let answered = 0
  for (let call = 0; call < 5; call++) run().then(() => answered++)
  await settled()
  expect(runs).toHaveLength(1)

  runs[0].reject(new Error('lost'))
  await expect(first).rejects.toThrow('lost')
  await settled()
  expect([runs.length, answered]).toEqual([2, 0])
  runs[1].resolve()
  await settled()
  expect([runs.length, answered]).toEqual([2, 5])
})
