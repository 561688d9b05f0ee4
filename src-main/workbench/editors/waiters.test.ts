import { expect, test } from 'vitest'
import { bytes, createBench, textOf } from './testing/bench'

test('clients that wait on a key that does not exist are listed in turn, until they are served', async () => {
  const { app, ask, clock, connect, untilBlocked } = createBench()
  const [first, second] = [await connect(), await connect()]
  await first.call('CLIENT SETNAME mailer')
  const served = first.call('BLPOP other k 0')
  await untilBlocked(1)
  clock.advance(4000)
  const timedOut = second.call('BRPOP k 30')
  await untilBlocked(2)

  const { total, rows } = await ask('waiters.list', {})
  expect([total, rows.map(({ command }) => textOf(command))]).toEqual([2, ['BLPOP other k 0', 'BRPOP k 30']])
  expect(rows).toMatchObject([
    { name: 'mailer', address: `127.0.0.1:${first.socket.localPort}`, waited: 4000, left: null },
    { name: '', waited: 0, left: 30_000 },
  ])
  expect(await ask('waiters.keys', {})).toEqual([
    { key: bytes('other'), clients: 1 },
    { key: bytes('k'), clients: 2 },
  ])

  app('RPUSH k job')
  await served
  expect((await ask('waiters.list', {})).total).toBe(1)
  clock.advance(30_001)
  await timedOut
  expect(await ask('waiters.keys', {})).toEqual([])
})

test.each(['XREAD BLOCK 0 STREAMS k $', 'BZPOPMIN k 0'])('%s waits too', async (command) => {
  const { ask, connect, untilBlocked } = createBench()
  ;(await connect()).send([command.split(' ')])
  await untilBlocked(1)
  expect((await ask('waiters.list', {})).rows.map((row) => textOf(row.command))).toEqual([command])
})
