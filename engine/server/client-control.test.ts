import { describe, expect, test, vi } from 'vitest'
import { plain } from '../testing/plain-reply'
import { createTestStore, START_TIME } from '../testing/test-store'

describe('CLIENT PAUSE', () => {
  test('WRITE holds writes and expiry until its time is up, and lets reads through', async () => {
    const { connect, call, clock, untilBlocked } = createTestStore()
    const [admin, writer] = [await connect(), await connect()]
    await admin.call('SET brief 1 PX 10')
    await admin.call('CLIENT PAUSE 1000 WRITE')
    const replies = Promise.all([writer.call('SET k 1'), writer.call('GET k')])
    await untilBlocked(1)
    clock.advance(999)
    expect([await admin.call('GET k'), call('DBSIZE')]).toEqual([null, 1])
    clock.advance(1)
    expect(await replies).toEqual(['OK', '1'])
  })

  test('UNPAUSE lets a held transaction run', async () => {
    const { connect, untilBlocked } = createTestStore()
    const [admin, writer] = [await connect(), await connect()]
    await writer.pipeline([['MULTI'], ['INCR', 'n']])
    await admin.call('CLIENT PAUSE 60000 WRITE')
    const reply = writer.call('EXEC')
    await untilBlocked(1)
    await admin.call('CLIENT UNPAUSE')
    expect(await reply).toEqual([1])
  })
})

test.each([
  ['TIMEOUT', null],
  ['ERROR', { error: 'UNBLOCKED client unblocked via CLIENT UNBLOCK' }],
])('CLIENT UNBLOCK %s ends a wait', async (reason, expected) => {
  const { connect, call, untilBlocked } = createTestStore()
  const waiter = await connect()
  const id = await waiter.call('CLIENT ID')
  const reply = waiter.call('BLPOP q 0')
  await untilBlocked(1)
  expect([call(['CLIENT', 'UNBLOCK', id, reason]), call(['CLIENT', 'UNBLOCK', id])]).toEqual([1, 0])
  expect(await reply).toEqual(expected)
})

test('CLIENT LIST and KILL pick clients by their filters', async () => {
  const { connect } = createTestStore()
  const [admin, subscriber, worker] = [await connect(), await connect(), await connect()]
  await subscriber.call('SUBSCRIBE news')
  await worker.call('CLIENT SETNAME worker')
  expect(await admin.call('CLIENT LIST TYPE pubsub')).toMatch(
    /^id=2 .* flags=P db=0 sub=1 .*cmd=subscribe .*\n$/,
  )
  expect(await admin.call('CLIENT LIST ID 3 99')).toMatch(/^id=3 .* name=worker .*\n$/)
  expect(await admin.call('CLIENT KILL TYPE normal')).toBe(1)
  await worker.closed
  expect(await admin.call('CLIENT KILL USER default SKIPME no')).toBe(2)
  await Promise.all([admin.closed, subscriber.closed])
})

test('a client idle for longer than `timeout` is closed, unless it is waiting for something', async () => {
  const { connect, call, clock } = createTestStore()
  const [idle, subscriber] = [await connect(), await connect()]
  await Promise.all([idle.call('CONFIG SET timeout 5'), subscriber.call('SUBSCRIBE news')])
  clock.advance(5001)
  await idle.closed
  expect(call('PUBLISH news hello')).toBe(1)
})

test('a subscriber that does not read is closed at its output limit, and the publisher goes on', async () => {
  const { connect } = createTestStore()
  const [publisher, subscriber] = [await connect(), await connect()]
  await publisher.call(['CONFIG', 'SET', 'client-output-buffer-limit', 'pubsub 1mb 0 0'])
  await subscriber.call('SUBSCRIBE news')
  subscriber.socket.pause()
  const message = ['PUBLISH', 'news', 'x'.repeat(2 ** 20)]
  await vi.waitFor(async () => expect(await publisher.call(message)).toBe(0), {
    timeout: 60_000,
    interval: 0,
  })
})

test('MONITOR and the slow log show commands, but no password and nothing that the window reads', async () => {
  const { connect, call } = createTestStore()
  const [monitor, app] = [await connect(), await connect()]
  await monitor.call('MONITOR')
  await app.call('CONFIG SET slowlog-log-slower-than 0 requirepass hunter2')
  await app.call('AUTH hunter2')
  await app.call('HELLO 2 AUTH default hunter2')
  call('GET looked-at')
  await app.call('SET "a b" "\\xfe\\"\\n"')
  const lines = [await monitor.next(), await monitor.next(), await monitor.next()].map(plain)
  const origin = `${START_TIME / 1000}.000000 [0 127.0.0.1:${app.socket.localPort}]`
  expect(lines).toEqual([
    `${origin} "AUTH" "(redacted)"`,
    `${origin} "HELLO" "2" "AUTH" "(redacted)" "(redacted)"`,
    `${origin} "SET" "a b" "\\xfe\\"\\n"`,
  ])
  expect(call('SLOWLOG GET').map((entry) => entry[3].join(' '))).toEqual([
    'SET a b \xfe"\n',
    'HELLO 2 AUTH (redacted) (redacted)',
    'AUTH (redacted)',
    'CONFIG SET slowlog-log-slower-than 0 requirepass (redacted)',
  ])
})

test('WAIT for a replica runs out its time and counts none', async () => {
  const { connect, clock, untilBlocked } = createTestStore()
  const reply = (await connect()).call('WAIT 1 50')
  await untilBlocked(1)
  clock.advance(50)
  expect(await reply).toBe(0)
})

test.each([
  ['REPLICAOF localhost 1', 'does not support replication'],
  ['SYNC', 'does not support replication'],
  ['ACL SETUSER ada on', 'does not support users other than the default one'],
  ['MODULE LOAD x.so', 'does not support modules'],
  ['JSON.SET k $ 1', 'does not support the JSON commands'],
  ['VADD k VALUES 1 1 a', 'does not support vector sets'],
  ['ARSET k 0 a', 'does not support arrays'],
  ['CLUSTER INFO', 'cluster support disabled'],
  ['DEBUG SLEEP 0', 'DEBUG command not allowed'],
  ['CONFIG SET enable-debug-command yes', "can't set immutable config"],
])('%s is refused: %s', async (command, reason) => {
  expect(await (await createTestStore().connect()).call(command)).toEqual({
    error: expect.stringContaining(reason),
  })
})

test('the password cannot be cleared while other machines can reach the port', () => {
  const { engine, call } = createTestStore()
  engine.settings.set('requirepass', 'secret')
  engine.settings.values.bind = '0.0.0.0'
  expect(call('CONFIG SET requirepass ""')).toEqual({ error: expect.stringContaining('needs a password') })
})
