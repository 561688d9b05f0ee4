import { expect, test, vi } from 'vitest'
import { contained } from '../base/contained'
import { ReplyWriter } from '../protocol/reply-writer'
import { Scripts } from '../scripting/script-cache'
import { createLoggingStore } from '../testing/logging-store'
import { createTestStore } from '../testing/test-store'
import { ListValue } from '../values/list'

const bug = new TypeError('broken')
const broken = () => {
  throw bug
}
const failureOf = (command: string) => ({
  error: expect.stringContaining(`ERR internal error in '${command}' command: TypeError: broken`),
})

test('a bug inside a transaction or a script fails that command only, and the log keeps the others', async () => {
  const { connect, bugs, afterCrash } = await createLoggingStore()
  const client = await connect()
  await client.call('RPUSH list a')
  const range = vi.spyOn(ListValue.prototype, 'range').mockImplementation(broken)
  for (const line of ['MULTI', 'INCR n', 'LRANGE list 0 -1', 'INCR n']) await client.call(line)
  expect(await client.call('EXEC')).toEqual([1, failureOf('lrange'), 2])
  const script = "return {redis.pcall('LRANGE', 'list', 0, -1), redis.call('INCR', 'n')}"
  expect(await client.call(['EVAL', script, 0])).toEqual([failureOf('lrange'), 3])
  expect(await client.call(['EVAL', "redis.call('LRANGE', 'list', 0, -1)", 0])).toEqual(failureOf('lrange'))
  range.mockRestore()
  expect(bugs.splice(0)).toEqual([bug, bug, bug])
  expect((await afterCrash()).call('GET n')).toBe('3')
})

test("a bug in a blocked client's retry fails its command, and the next in line is served", async () => {
  const { connect, call, bugs, untilBlocked } = createTestStore()
  const first = (await connect()).call('BLPOP list 0')
  await untilBlocked(1)
  const second = (await connect()).call('BLPOP list 0')
  await untilBlocked(2)
  vi.spyOn(ReplyWriter.prototype, 'array').mockImplementationOnce(broken)
  expect(call('RPUSH list a a')).toBe(2)
  expect([await first, await second]).toEqual([failureOf('blpop'), ['list', 'a']])
  expect(bugs.splice(0)).toEqual([bug])
})

test('a bug in the checks before a command fails that command', async () => {
  const { connect, call, bugs } = createTestStore()
  const client = await connect()
  call('CLIENT PAUSE 1000 WRITE')
  vi.spyOn(Scripts.prototype, 'find').mockImplementationOnce(broken)
  expect([await client.call('EVALSHA a 0'), await client.call('PING')]).toEqual([
    failureOf('evalsha'),
    'PONG',
  ])
  expect(bugs.splice(0)).toEqual([bug])
})

test('a bug in ending a wait fails that command', async () => {
  const { connect, clock, bugs, untilBlocked } = createTestStore()
  const client = await connect()
  const popped = client.call('BLPOP list 1')
  await untilBlocked(1)
  vi.spyOn(ReplyWriter.prototype, 'nullArray').mockImplementationOnce(broken)
  clock.advance(1000)
  expect([await popped, await client.call('PING')]).toEqual([failureOf('blpop'), 'PONG'])
  expect(bugs.splice(0)).toEqual([bug])
})

test('a bug in a listener undoes no write, and the other listeners still hear of it', () => {
  const { engine, call, bugs } = createTestStore()
  const heard: string[] = []
  const stops = [
    engine.onWrite({ keyChanged: broken, databaseChanged: broken }),
    engine.onWrite({
      keyChanged: ({ event }) => heard.push(event),
      databaseChanged: () => heard.push('all'),
    }),
  ]
  expect(['RPUSH list a', 'LPOP list', 'EXISTS list', 'FLUSHDB'].map(call)).toEqual([1, 'a', 0, 'OK'])
  expect(heard).toEqual(['rpush', 'lpop', 'del', 'all'])
  expect(bugs.splice(0)).toHaveLength(heard.length)
  for (const stop of stops) stop()
})

test('a bug in a listener that must see a key before it changes fails the write', () => {
  const { engine, call, bugs } = createTestStore()
  const stop = engine.onWrite({ beforeKeyChange: broken })
  expect(['SET k v', 'RPUSH k v'].map(call)).toEqual([failureOf('set'), failureOf('rpush')])
  stop()
  expect(call('DBSIZE')).toBe(0)
  expect(bugs.splice(0)).toEqual([bug, bug])
})

test('a bug in a listener to commands fails nothing', async () => {
  const { engine, connect, bugs } = createTestStore()
  engine.onCommand(broken)
  expect(await (await connect()).call('INCR n')).toBe(1)
  expect(bugs.splice(0)).toEqual([bug])
})

test('a bug in a contained job is reported, and goes no further', () => {
  const report = vi.fn()
  contained(broken, report)()
  expect(report.mock.calls).toEqual([[bug]])
})

test('after a bug in the upkeep, keys go on expiring', () => {
  const { engine, call, clock, bugs } = createTestStore()
  call('SET k v PX 10')
  vi.spyOn(engine.keyspace, 'expireDue').mockImplementationOnce(broken)
  clock.advance(100)
  expect([call('DBSIZE'), bugs.splice(0)]).toEqual([1, [bug]])
  clock.advance(100)
  expect(call('DBSIZE')).toBe(0)
})
