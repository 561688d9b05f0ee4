import { describe, expect, test } from 'vitest'
import { createTestStore, START_TIME } from '../../testing/test-store'

/** A store whose stream `s` is empty and has the group `g`. */
function createStore() {
  const store = createTestStore()
  store.call('XGROUP CREATE s g $ MKSTREAM')
  let waiting = 0
  /** Resolves once the command is blocked, with its reply still to come. */
  async function block(command) {
    const reply = (await store.connect()).call(command)
    await store.untilBlocked(++waiting)
    return { reply }
  }
  return { ...store, block }
}

const entry = (ms, ...extras) => [`${ms}-0`, ['f', 'v'], ...extras]
const from = (key, ...entries) => [[key, entries]]
const refusal = (code) => ({ error: expect.stringMatching(`^${code} `) })

describe('a blocked XREAD', () => {
  test('gives every reader all that a transaction added', async () => {
    const { call, block } = createStore()
    const readers = [await block('XREAD BLOCK 0 STREAMS s $'), await block('XREAD BLOCK 0 STREAMS t s $ $')]
    for (const command of ['MULTI', 'XADD s 1 f v', 'XADD s 2 f v', 'EXEC']) call(command)
    for (const { reply } of readers) expect(await reply).toEqual(from('s', entry(1), entry(2)))
  })

  test('waits on through deletion, another type and entries below its ID', async () => {
    const { call, block } = createStore()
    const { reply } = await block('XREAD BLOCK 0 STREAMS s 5')
    for (const command of ['DEL s', 'SET s x', 'DEL s', 'XADD s 4 f v', 'XADD s 6 f v']) call(command)
    expect(await reply).toEqual(from('s', entry(6)))
  })

  test.each([
    ['RENAME', ['XADD t 1 f v', 'RENAME t s']],
    ['SWAPDB', ['SELECT 1', 'XADD s 1 f v', 'SWAPDB 0 1']],
  ])('is woken by %s', async (_, commands) => {
    const { call, block } = createStore()
    const { reply } = await block('XREAD BLOCK 0 STREAMS s +')
    for (const command of commands) call(command)
    expect(await reply).toEqual(from('s', entry(1)))
  })

  test('gives up at its timeout', async () => {
    const { clock, block, untilBlocked } = createStore()
    const { reply } = await block('XREAD BLOCK 50 STREAMS s $')
    clock.advance(49)
    await untilBlocked(1)
    clock.advance(1)
    expect(await reply).toBeNull()
  })
})

describe('a blocked XREADGROUP', () => {
  test('is served first come, first served', async () => {
    const { call, block } = createStore()
    const first = await block('XREADGROUP GROUP g bo BLOCK 0 STREAMS s >')
    const second = await block('XREADGROUP GROUP g ann BLOCK 0 STREAMS s >')
    call('XADD s 1 f v')
    call('XADD s 2 f v')
    expect([await first.reply, await second.reply]).toEqual([from('s', entry(1)), from('s', entry(2))])
  })

  test.each([
    ['DEL s', 'NOGROUP'],
    ['FLUSHALL', 'NOGROUP'],
    ['XGROUP DESTROY s g', 'NOGROUP'],
    ['SET s x', 'WRONGTYPE'],
  ])('fails after %s', async (command, code) => {
    const { call, block } = createStore()
    const { reply } = await block('XREADGROUP GROUP g ann BLOCK 0 STREAMS s >')
    call(command)
    expect(await reply).toEqual(refusal(code))
  })

  test('delivers nothing from one stream when it fails on another', async () => {
    const { call, block } = createStore()
    call('XGROUP CREATE t g $ MKSTREAM')
    const { reply } = await block('XREADGROUP GROUP g ann BLOCK 0 STREAMS s t > >')
    for (const command of ['MULTI', 'XADD s 1 f v', 'DEL t', 'EXEC']) call(command)
    expect(await reply).toEqual(refusal('NOGROUP'))
    expect(call('XPENDING s g - + 10')).toEqual([])
  })

  test('is woken when the group is moved back', async () => {
    const { call, block } = createStore()
    call('XADD s 1 f v')
    call('XGROUP SETID s g $')
    const { reply } = await block('XREADGROUP GROUP g ann BLOCK 0 STREAMS s >')
    call('XGROUP SETID s g 0')
    expect(await reply).toEqual(from('s', entry(1)))
  })

  test('claims an entry as soon as it has been idle long enough, each waiter in its turn', async () => {
    const { call, clock, block, untilBlocked } = createStore()
    call('XADD s 1 f v')
    call('XREADGROUP GROUP g ann STREAMS s >')
    const first = await block('XREADGROUP GROUP g bo BLOCK 0 CLAIM 100 STREAMS s >')
    const second = await block('XREADGROUP GROUP g cy BLOCK 0 CLAIM 100 STREAMS s >')
    clock.advance(99)
    await untilBlocked(2)
    clock.advance(1)
    expect(await first.reply).toEqual(from('s', entry(1, 100, 1)))
    clock.advance(100)
    expect(await second.reply).toEqual(from('s', entry(1, 100, 2)))
  })

  test('claims a released entry at once', async () => {
    const { call, block } = createStore()
    call('XADD s 1 f v')
    call('XREADGROUP GROUP g ann STREAMS s >')
    const { reply } = await block('XREADGROUP GROUP g bo BLOCK 0 CLAIM 60000 STREAMS s >')
    call('XNACK s g SILENT IDS 1 1')
    expect(await reply).toEqual(from('s', entry(1, START_TIME, 0)))
  })
})

test.each([
  ['XADD s 3 f v', ['xadd'], true],
  ['XADD s MAXLEN 1 3 f v', ['xadd', 'xtrim'], true],
  ['XDELEX s IDS 1 1', ['xdel'], true],
  ['XACKDEL s g IDS 1 1', ['xdel'], true],
  ['XACKDEL s g ACKED IDS 1 2', [], false],
  ['XDEL s 9', [], false],
  ['XTRIM s MAXLEN 5', [], false],
  ['XSETID s 9', ['xsetid'], false],
  ['XGROUP CREATE s h 0', ['xgroup-create'], false],
  ['XGROUP DELCONSUMER s g ann', ['xgroup-delconsumer'], false],
  ['XREADGROUP GROUP g bo STREAMS s >', ['xgroup-createconsumer', 'xreadgroup'], false],
  ['XACK s g 1', ['xack'], false],
])('%s reports %j, and breaks a WATCH: %s', async (command, expected, breaksWatch) => {
  const { call, connect, engine } = createStore()
  for (const each of ['XADD s 1 f v', 'XREADGROUP GROUP g ann STREAMS s >', 'XADD s 2 f v']) call(each)
  const watcher = await connect()
  await watcher.pipeline([['WATCH', 's'], ['MULTI']])
  const events: string[] = []
  const stop = engine.keyspace.gate.subscribe({ keyChanged: ({ event }) => events.push(event) })
  call(command)
  stop()
  expect(events).toEqual(expected)
  expect(await watcher.call('EXEC')).toEqual(breaksWatch ? null : [])
})

test('an idempotent ID is forgotten when its time is up', () => {
  const { call, clock } = createStore()
  call('XCFGSET s IDMP-DURATION 10')
  const add = () => call('XADD s IDMP producer order-1 * f v')
  expect(add()).toBe(`${START_TIME}-0`)
  clock.advance(9000)
  expect(add()).toBe(`${START_TIME}-0`)
  clock.advance(1000)
  expect(add()).toBe(`${START_TIME + 10_000}-0`)
})

test('IDs go on rising when the clock is set back', () => {
  const { call, clock } = createStore()
  call('XADD s * f v')
  clock.time -= 5000
  expect(call('XADD s * f v')).toBe(`${START_TIME}-1`)
})

test('an entry may have more fields than a call takes arguments', () => {
  const { call } = createStore()
  const fields = Array.from({ length: 150_000 }, (_, index) => `w${index}`)
  call(['XADD', 's', 1, ...fields])
  expect(JSON.stringify(call('XREVRANGE s + -'))).toBe(JSON.stringify([['1-0', fields]]))
})
