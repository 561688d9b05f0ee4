import { expect, test, vi } from 'vitest'
import { createTestStore } from '../../engine/testing/test-store'
import { Autosave } from './autosave'

/** Each save lasts until the test ends it. */
function started() {
  const store = createTestStore()
  const saves = []
  const save = () => new Promise((resolve, reject) => saves.push({ resolve, reject }))
  const autosave = new Autosave(store.engine, { directory: '/data', save })
  autosave.start()
  const until = (state) => vi.waitFor(() => expect(autosave.state.state).toBe(state), { interval: 1 })
  return { ...store, saves, autosave, until }
}

test('a store that has not changed is not saved, even on stop', async () => {
  const { clock, saves, autosave, call } = started()
  call('GET a')
  clock.advance(60_000)
  await autosave.stop()
  expect([saves.length, autosave.state]).toEqual([0, { state: 'saved', directory: '/data' }])
})

test('a change is saved within a second', async () => {
  const { clock, saves, autosave, call, until } = started()
  call('SET a 1')
  expect(autosave.state.state).toBe('unsaved')
  clock.advance(1000)
  expect(autosave.state.state).toBe('saving')
  saves[0].resolve()
  await until('saved')
})

test('a change made during a save waits ten times as long as that save took', async () => {
  const { clock, saves, call, until } = started()
  call('SET a 1')
  clock.advance(1000)
  call('SET a 2')
  clock.advance(500)
  saves[0].resolve()
  await until('unsaved')
  clock.advance(4999)
  expect(saves).toHaveLength(1)
  clock.advance(1)
  expect(saves).toHaveLength(2)
})

test('a failure is shown and logged once, and the save is tried until it works', async ({
  onTestFinished,
}) => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  onTestFinished(() => logged.mockRestore())
  const { clock, saves, autosave, call, until } = started()
  call('SET a 1')
  for (const attempt of [0, 1, 2]) {
    await vi.waitFor(() => (clock.advance(1000), expect(saves).toHaveLength(attempt + 1)), { interval: 1 })
    if (attempt < 2) saves[attempt].reject(new Error('Disk full.'))
  }
  expect(autosave.state).toEqual({ state: 'failed', directory: '/data', message: 'Disk full.' })
  saves[2].resolve()
  await until('saved')
  expect(logged.mock.calls).toEqual([['The store could not be saved. Disk full.']])
})

test('stopping waits for a running save, then saves what that one missed', async () => {
  const { clock, saves, autosave, call } = started()
  call('SET a 1')
  clock.advance(1000)
  call('SET a 2')
  const stopped = autosave.stop()
  saves[0].resolve()
  await vi.waitFor(() => expect(saves).toHaveLength(2), { interval: 1 })
  saves[1].reject(new Error('Disk full.'))
  await expect(stopped).rejects.toThrow('The latest changes were not saved. Disk full.')
})

test('INFO counts the writes that the last finished save does not hold', async () => {
  const { clock, saves, call, until } = started()
  call('SET a 1')
  clock.advance(1000)
  call('SET a 2')
  expect(call('INFO persistence')).toContain('rdb_changes_since_last_save:2\r')
  saves[0].resolve()
  await until('unsaved')
  expect(call('INFO persistence')).toContain('rdb_changes_since_last_save:1\r')
})
