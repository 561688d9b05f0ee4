import { describe, expect, test } from 'vitest'
import { bytes } from '../testing/test-window'
import { createUndoDesk, job } from './testing/undo-desk'

const DAY = 86_400_000

/** A day ahead, with a minute left on a key and on a field, and an entry that has been pending for 5 seconds. */
async function createTimedDesk() {
  const desk = await createUndoDesk()
  const { app, ask } = desk
  await app(`KEYGLASS CLOCK ADVANCE ${DAY}`, 'XADD s 1-1 f 1', 'XGROUP CREATE s g 0')
  await app('XREADGROUP GROUP g c STREAMS s >', 'KEYGLASS CLOCK ADVANCE 5000')
  await app('SET k v EX 60', 'HSETEX h EX 60 FIELDS 1 f 1')
  const filter = { key: null, pattern: bytes(''), origin: null, client: '', command: '' }
  return {
    ...desk,
    timers: async () => [await app('TTL k'), await app('HTTL h FIELDS 1 f'), await app('XPENDING s g - + 1')],
    async latestChange(): Promise<number> {
      const page = await ask('history.rows', {
        filter,
        range: { start: 0, count: 1 },
        end: null,
        anchor: null,
      })
      return page.rows[0].id
    },
  }
}

const asTheyWere = [60, [60], [['1-1', 'c', 5000, 1]]]
const changes = [
  ...['DEL k', 'PERSIST k', 'SET k w EX 5', 'DEL h', 'HDEL h f', 'HEXPIRE h 5 FIELDS 1 f', 'DEL s'],
  ...['XACK s g 1-1', 'XCLAIM s g other 0 1-1', 'XGROUP DESTROY s g', 'FLUSHDB'],
]

describe('after an app has reset the clock, timers come back with what they had left', () => {
  test.each(changes)('from history: %s', async (line) => {
    const { app, ask, timers, latestChange } = await createTimedDesk()
    await app(line)
    const id = await latestChange()
    await app('KEYGLASS CLOCK RESET')
    await ask('history.restore', { id, what: 'change', overwrite: false })
    expect(await timers()).toEqual(asTheyWere)
  })

  test.each(changes)('by undo: %s', async (line) => {
    const { app, type, undo, timers } = await createTimedDesk()
    await type(line)
    await app('KEYGLASS CLOCK RESET')
    expect([await undo(), await timers()]).toEqual([{ state: 'done', passed: 0 }, asTheyWere])
  })

  test('for a whole key, from changes on both sides of the reset', async () => {
    const { app, ask, timers, latestChange } = await createTimedDesk()
    await app('HEXPIRE h 5 FIELDS 1 f')
    const id = await latestChange()
    await app('KEYGLASS CLOCK RESET', 'HSET h g 2', 'DEL h')
    await ask('history.restore', { id, what: 'key', overwrite: true })
    expect([await app('HKEYS h'), await timers()]).toEqual([['f'], asTheyWere])
  })

  test('for a key that the undone expiry has removed', async () => {
    const { app, type, undo, clock } = await createTimedDesk()
    await type('EXPIRE k 1')
    await app('KEYGLASS CLOCK RESET')
    clock.advance(2000)
    expect([await app('GET k'), (await undo()).state, await app('TTL k')]).toEqual([null, 'done', 58])
  })
})

test('an app’s reset ends the window’s moves of the clock, and no other step', async () => {
  const { app, ask, type, label } = await createUndoDesk()
  await type('SET k v')
  await ask('clock.advance', { job, ms: DAY })
  await app('KEYGLASS CLOCK FREEZE')
  expect(await label()).toBe('Advance the clock')
  await app('KEYGLASS CLOCK RESET')
  expect(await label()).toBe('SET in the console')
})

test('history brings back the fields of a deleted hash whose time has passed since', async () => {
  const { app, ask, clock, latestChange } = await createTimedDesk()
  await app('HSETEX h EX 600 FIELDS 1 later 1', 'DEL h')
  const id = await latestChange()
  clock.advance(100_000)
  await ask('history.restore', { id, what: 'change', overwrite: false })
  expect(await app('HTTL h FIELDS 2 f later')).toEqual([-1, 500])
})

test('undoing a reset keeps a hash that lost a field while the reset was being saved', async () => {
  const { app, ask, undo, engine, clock } = await createTimedDesk()
  await app('HSET h lasting 1')
  const stop = engine.clock.onChange(() =>
    queueMicrotask(() => {
      stop()
      clock.advance(100_000)
      engine.connect().call(['HGETALL', 'h'])
    }),
  )
  await ask('clock.set', { to: 'reset' })
  await undo()
  expect(await app('HKEYS h')).toEqual(['lasting'])
})
