import { cpSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { LARGE_ACTION_BYTES, reachOfCommand } from '../../../engine'
import { temporaryFolder } from '../../../engine/testing/temporary-folder'
import { START_TIME } from '../../../engine/testing/test-store'
import { bytes, keyRef } from '../testing/test-window'
import { createUndoDesk, job } from './testing/undo-desk'

const HOUR = 3_600_000
const database = { source: 'local', db: 0 }
const fill = (count) => [
  'EVAL',
  `for i = 1, ${count} do redis.call('SET', 'dir:' .. i, i, 'EX', 9000 + i) end`,
  0,
]

test('an app’s change to the key is named, with its writer, and nothing is written until that is accepted', async () => {
  const { app, type, undo } = await createUndoDesk()
  await app('MSET a old b old')
  await type('MSET a mine b mine')
  await app('SET a theirs')
  expect(await undo()).toEqual({
    state: 'asks',
    conflict: {
      keys: 1,
      examples: [{ db: 0, name: 'a', by: { client: 'billing', command: 'SET' } }],
      libraries: false,
      overwrites: true,
    },
  })
  await app('SET b theirs')
  expect(await undo(1)).toMatchObject({ conflict: { keys: 2 } })
  expect(await app('MGET a b')).toEqual(['theirs', 'theirs'])
  await undo(2)
  expect(await app('MGET a b')).toEqual(['old', 'old'])
})

test('while history is paused undo still asks, and keeps an app’s other fields', async () => {
  const { app, ask, undo } = await createUndoDesk()
  await ask('history.pause', { paused: true })
  await app('HSET h a 1')
  await ask('hash.add', { ...keyRef('h'), field: bytes('mine'), value: bytes('1') })
  await app('HSET h theirs 1')
  expect(await undo()).toMatchObject({ conflict: { overwrites: false, examples: [{ by: null }] } })
  await undo(1)
  expect(await app('HKEYS h')).toEqual(['a', 'theirs'])
})

test.each([10, 3000])('undoing a flush of %i keys keeps what apps wrote to others', async (count) => {
  const { app, ask, undo, redo } = await createUndoDesk()
  await app(fill(count))
  await ask('database.flush', database)
  await app('SET later 1', 'SET dir:1 theirs')
  expect(await undo()).toMatchObject({ conflict: { keys: 1, examples: [{ name: 'dir:1' }] } })
  await undo(1)
  expect([await app('DBSIZE'), await app('MGET later dir:1')]).toEqual([count + 1, ['1', '1']])
  await redo()
  expect([await app('DBSIZE'), await app('MGET later dir:1')]).toEqual([2, ['1', 'theirs']])
})

test('a write between the checkpoint and the action is not lost silently', async () => {
  const { app, engine, type, undo } = await createUndoDesk()
  await app('SET k old')
  const takeAutomatic = engine.checkpoints.takeAutomatic.bind(engine.checkpoints)
  vi.spyOn(engine.checkpoints, 'takeAutomatic').mockImplementationOnce((control) =>
    takeAutomatic(control).finally(() => app('SET k theirs')),
  )
  await type('FLUSHDB')
  expect(await undo()).toMatchObject({ conflict: { keys: 1 } })
})

test('a blocked console, an edit and the app that it wakes do not mix', async () => {
  const { app, ask, connect, type, undo, label } = await createUndoDesk()
  await app('RPUSH mine a', 'RPUSH theirs a')
  const popped = (await connect()).call('BLMOVE woken moved LEFT LEFT 0')
  const waiting = type('BLMOVE empty mine LEFT LEFT 0')
  await vi.waitFor(async () => expect(await app('INFO clients')).toContain('blocked_clients:2'))
  await ask('key.rename', { ...keyRef('theirs'), to: bytes('woken'), overwrite: false })
  await popped
  await app('RPUSH empty b')
  await waiting
  expect(await label()).toBe('BLMOVE in the console')
  await undo()
  expect([await app('LRANGE mine 0 -1'), await app('LRANGE empty 0 -1')]).toEqual([['a'], ['b']])
  expect(await undo()).toMatchObject({ conflict: { keys: 1, examples: [{ name: 'woken' }] } })
  await undo(1)
  expect(await app('LRANGE moved 0 -1')).toEqual(['a'])
})

test('a cancelled bulk job’s part is a step', async () => {
  const { app, ask, bulk, engine, expectReversible, label } = await createUndoDesk()
  await app(fill(20_000))
  const stop = engine.onWrite({ keyChanged: () => (stop(), void ask('jobs.cancel', { job })) })
  let report
  await expectReversible(async () => (report = await bulk('dir:', { kind: 'delete' })))
  expect(report.left).toBeGreaterThan(0)
  expect(await label()).toBe(`Delete ${report.done.toLocaleString('en')} keys`)
})

test.each(['DEL a b h', 'FLUSHDB'])(
  'after %s deadlines come back as they were, and those passed are told',
  async (line) => {
    const { app, clock, type, undo } = await createUndoDesk()
    await app('SET a 1 PX 1000', 'SET b 1 PX 9000', 'HSET h f 1 g 1', 'HPEXPIRE h 1000 FIELDS 1 f')
    await type(line)
    clock.advance(5000)
    expect(await undo()).toEqual({ state: 'done', passed: 2 })
    expect([await app('EXISTS a'), await app('PEXPIRETIME b'), await app('HKEYS h')]).toEqual([
      0,
      START_TIME + 9000,
      ['g'],
    ])
  },
)

test('undoing an expiry brings back the key that it has removed since', async () => {
  const { app, ask, clock, undo } = await createUndoDesk()
  await app('RPUSH l a b')
  await ask('key.setExpiry', { ...keyRef('l'), expiry: { after: 1000 } })
  clock.advance(2000)
  expect(await app('EXISTS l')).toBe(0)
  expect(await undo()).toEqual({ state: 'done', passed: 0 })
  expect([await app('LRANGE l 0 -1'), await app('PTTL l')]).toEqual([['a', 'b'], -1])
})

test('undoing a jump brings back what expired in it and after it, and keeps later writes', async () => {
  const { app, ask, clock, engine, undo } = await createUndoDesk()
  await app('SET lock 1 EX 100', `SET nearly 1 PX ${HOUR + 500}`, 'SET lasting 1 EX 9000')
  await ask('clock.advance', { job, ms: HOUR })
  clock.advance(1000)
  await app('SET later 1', 'SET lasting 2 KEEPTTL')
  expect(await undo()).toEqual({ state: 'done', passed: 0 })
  expect(await app('MGET lock nearly lasting later')).toEqual(['1', '1', '2', '1'])
  expect([await app('PEXPIRETIME lock'), engine.clock.state.mode]).toEqual([START_TIME + 100_000, 'real'])
})

test('an app’s function libraries are kept', async () => {
  const { app, type, undo, engine } = await createUndoDesk()
  const [mine, theirs] = ['a', 'b'].map(
    (name) => `#!lua name=${name}\nredis.register_function('${name}', function() end)`,
  )
  await type(`FUNCTION LOAD ${JSON.stringify(mine)}`)
  await app(['FUNCTION', 'LOAD', theirs])
  expect(await undo()).toMatchObject({ conflict: { keys: 0, libraries: true } })
  await undo(1)
  expect(engine.keyspace.libraries.sources).toEqual([theirs])
})

test('a store that is out of memory refuses, and the step stays', async () => {
  const { app, type, undo } = await createUndoDesk()
  await app('MSET a 1 b 1')
  await type('DEL a')
  await app('CONFIG SET maxmemory 1')
  await expect(undo()).rejects.toMatchObject({ code: 'refused', message: expect.stringContaining('OOM') })
  await app('CONFIG SET maxmemory 0')
  await undo()
  expect(await app('GET a')).toBe('1')
})

test('without a place for its checkpoint an action says so, and runs once undo is waived', async () => {
  const directory = temporaryFolder()
  const { app, ask, label } = await createUndoDesk(directory)
  writeFileSync(join(directory, 'keyglass-checkpoints'), 'in the way')
  await app('SET k 1')
  await expect(ask('database.flush', database)).rejects.toMatchObject({ code: 'irreversible' })
  expect(await app('DBSIZE')).toBe(1)
  await ask('undo.waive', { method: 'database.flush' })
  await ask('database.flush', database)
  expect([await app('DBSIZE'), await label()]).toEqual([0, undefined])
})

test('the console says so before it deletes or replaces a checkpoint', async () => {
  const { type } = await createUndoDesk()
  await type('KEYGLASS CHECKPOINT SAVE a')
  for (const verb of ['SAVE', 'DELETE'])
    await expect(type(`KEYGLASS CHECKPOINT ${verb} a`)).rejects.toMatchObject({ code: 'irreversible' })
})

test('one element of a large value needs no checkpoint, and all of it does', async () => {
  const { app, engine, type, expectReversible } = await createUndoDesk()
  await app(['EVAL', "for i = 1, 200 do redis.call('HSET', 'h', i, string.rep('x', 170000)) end", 0])
  const taken = vi.spyOn(engine.checkpoints, 'takeAutomatic')
  await type('HSET h 1 short')
  expect(taken).not.toHaveBeenCalled()
  await expectReversible(() => type('DEL h'))
  expect(taken).toHaveBeenCalled()
})

test('the latest 100 steps are kept, and a new one ends redo, with their checkpoints', async () => {
  const directory = temporaryFolder()
  const { app, ask, type, undo, label } = await createUndoDesk(directory)
  await type(`EVAL "redis.call('INCR', 'n')" 0`)
  expect(readdirSync(join(directory, 'keyglass-checkpoints'))).toHaveLength(1)
  for (let i = 0; i < 100; i++) await type('INCR n')
  while (await label()) await undo()
  expect(await app('GET n')).toBe('1')
  await type('INCR n')
  expect((await ask('undo.watch')).redo).toBeNull()
  await vi.waitFor(() => expect(readdirSync(join(directory, 'keyglass-checkpoints'))).toEqual([]))
})

test.each([
  ['DEL dir:1 dir:2', 10],
  ['FLUSHDB', 10],
  ['FLUSHDB', 20_000],
  ['KEYGLASS CLOCK ADVANCE 9005000', 10],
])('the undo of %s among %i keys is what a crash brings back', async (line, count) => {
  const [directory, copy] = [temporaryFolder(), temporaryFolder()]
  const desk = await createUndoDesk(directory)
  await desk.app(fill(count))
  const before = desk.copy()
  await desk.type(line)
  await desk.undo()
  cpSync(directory, copy, { recursive: true, filter: (path) => !/lock/.test(basename(path)) })
  expect(await (await createUndoDesk(copy)).differences(before)).toEqual([])
})

test('any run of steps goes all the way back and forth through the same stores', async () => {
  const desk = await createUndoDesk()
  const templates = [
    ...['SET $ v EX 50', 'APPEND $ x', 'DEL $', 'RENAME $ #', 'COPY $ # REPLACE', 'MOVE $ 1', 'EXPIRE $ 70'],
    ...['RPUSH $ a b a', 'LREM $ 1 b', 'LMOVE $ # LEFT RIGHT', 'HSETEX $ EX 30 FIELDS 1 # 1', 'HDEL $ #'],
    ...['XADD $ * f 1', 'SWAPDB 0 1', 'FLUSHDB', 'KEYGLASS CLOCK ADVANCE 20000', 'KEYGLASS CLOCK RESET'],
  ]
  const key = fc.constantFrom('a', 'b', 'c')
  const line = fc
    .tuple(fc.constantFrom(...templates), key, key)
    .map(([text, a, b]) => text.replace('$', a).replace('#', b))
  const topId = async () => (await desk.ask('undo.watch')).undo?.id
  const property = fc.asyncProperty(fc.array(line, { minLength: 6, maxLength: 14 }), async (lines) => {
    const stores = [desk.copy()]
    for (const line of lines) {
      const id = await topId()
      await desk.type(line)
      if ((await topId()) !== id) stores.push(desk.copy())
    }
    for (const store of stores.toReversed().slice(1))
      expect([(await desk.undo()).state, await desk.differences(store)]).toEqual(['done', []])
    for (const store of stores.slice(1))
      expect([(await desk.redo()).state, await desk.differences(store)]).toEqual(['done', []])
  })
  await fc.assert(property, { numRuns: 25 })
})

test('what waits behind an app’s stuck script can be cancelled, and then never runs', async () => {
  const { app, ask, type, connect, engine, label } = await createUndoDesk()
  await type('SET a 1')
  await app('CONFIG SET busy-reply-threshold 1')
  const { id: step } = (await ask('undo.watch')).undo
  const script = (await connect()).call(['EVAL', 'while true do end', 0])
  await vi.waitUntil(() => engine.keyspace.hold.isHeld)
  const waiting = Promise.allSettled([
    type('SET a 2'),
    ask('undo.run', { job, direction: 'undo', step, accepted: 0 }),
  ])
  await app('PING')
  await ask('console.interrupt', { source: 'local' })
  await ask('jobs.cancel', { job })
  expect(await waiting).toMatchObject([{ reason: { code: 'cancelled' } }, { reason: { code: 'cancelled' } }])
  await type('SCRIPT KILL')
  await script
  await type('APPEND a 3')
  expect([await app('GET a'), await label()]).toEqual(['13', 'APPEND in the console'])
})

test('a conflict names neither the console nor a reset of the clock as the other writer', async () => {
  const { app, ask, type, undo } = await createUndoDesk()
  await app('KEYGLASS CLOCK ADVANCE 1000')
  await type('MSET a mine b mine')
  await ask('history.pause', { paused: true })
  await app('SET a unseen')
  await ask('history.pause', { paused: false })
  await app('SET b theirs', 'KEYGLASS CLOCK RESET')
  expect((await undo()).conflict.examples).toEqual([
    { db: 0, name: 'b', by: { client: 'billing', command: 'SET' } },
    { db: 0, name: 'a', by: null },
  ])
})

test('a pop of very many elements, or a read from a large stream, is a large action', async () => {
  const { app, engine } = await createUndoDesk()
  const large = 'x'.repeat(LARGE_ACTION_BYTES)
  await app(['RPUSH', 'l', large], ['XADD', 's', '*', 'f', large])
  const reachOf = (line) => reachOfCommand(engine, 0, line.split(' '))
  expect(['LPOP l 10', 'LPOP l 1000000', 'XREADGROUP GROUP g c STREAMS s >'].map(reachOf)).toEqual([
    {},
    { isLarge: true },
    { isLarge: true },
  ])
  expect(reachOf('XREADGROUP GROUP g c BLOCK 0 STREAMS s >')).toHaveProperty('blockingWords')
})

test('an undo that the disk fails to take is reported, and is not done twice', async () => {
  const { ask, undo, engine } = await createUndoDesk(temporaryFolder())
  await ask('clock.advance', { job, ms: HOUR })
  vi.spyOn(engine.log!, 'written').mockRejectedValueOnce(new Error('no space left on the device'))
  await expect(undo()).rejects.toThrow('The change is in the store, but not yet on the disk')
  expect(engine.clock.state.mode).toBe('real')
  expect(await ask('undo.watch')).toMatchObject({ undo: null, redo: { label: 'Advance the clock' } })
})

test('a stopped script, whose writes are taken back, is no conflict for other keys', async () => {
  const { app, type, undo, connect, engine } = await createUndoDesk(temporaryFolder())
  await app('CONFIG SET busy-reply-threshold 1', 'KEYGLASS CLOCK ADVANCE 9000000', 'SET a 1 EX 60')
  await type('DEL a')
  const script = (await connect()).call(['EVAL', "redis.call('SET', 'b', 1) while true do end", 0])
  await vi.waitUntil(() => engine.keyspace.hold.isHeld)
  engine['store'].scripting.stop()
  await script
  expect([(await undo()).state, await app('KEYS *'), await app('TTL a')]).toEqual(['done', ['a'], 60])
})
