import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { Bytes } from '../../base/bytes'
import { ReplyReader } from '../../protocol/reply-reader'
import { createLoggingStore } from '../../testing/logging-store'
import { plain } from '../../testing/plain-reply'
import { START_TIME } from '../../testing/test-store'

async function setUp() {
  const store = await createLoggingStore()
  let position = 0
  /** The commands that have reached the file since the last call. */
  function logged() {
    const reader = new ReplyReader(
      readFileSync(join(store.directory, 'appendonlydir/appendonly.aof.1.incr.aof')),
    )
    const lines = []
    reader.position = position
    for (let reply; (reply = reader.next());) lines.push(plain(reply).join(' '))
    position = reader.position
    return lines.filter((line) => line !== 'SELECT 0')
  }
  const given = (...commands: string[]) => {
    commands.forEach(store.call)
    logged()
  }
  return { ...store, logged, given }
}

const soon = START_TIME + 10_000
const id = `${START_TIME}-0`
const GROUP = ['XADD s 1-1 f v', 'XGROUP CREATE s g 0']
const claim = (consumer: string, count: number) =>
  `XCLAIM s g ${consumer} 0 1-1 TIME ${START_TIME} RETRYCOUNT ${count} FORCE JUSTID`

test.each([
  [[], 'set k v', ['set k v']],
  [['SET k v'], 'SETNX k w', []],
  [['SET k v'], 'LPUSH k w', []],
  [[], 'SET k v EX 10 GET', [`SET k v PXAT ${soon}`]],
  [['SET k v'], 'EXPIRE k 10', [`PEXPIREAT k ${soon}`]],
  [['SET k v'], 'GETEX k PXAT 1', ['DEL k']],
  [['SET k 1'], 'INCRBYFLOAT k 0.1', ['SET k 1.1']],
  [['HSET h f 1'], 'HEXPIRE h 10 FIELDS 1 f', [`HPEXPIREAT h ${soon} FIELDS 1 f`]],
  [['SADD s m'], 'SPOP s', ['SREM s m']],
  [['RPUSH b x'], 'BLPOP a b 0', ['LPOP b']],
  [['XADD s 1-1 f v'], 'XADD s MAXLEN ~ 0 * f v', ['MULTI', `XADD s ${id} f v`, 'XTRIM s MAXLEN 0', 'EXEC']],
  [
    GROUP,
    'XREADGROUP GROUP g c STREAMS s >',
    ['MULTI', 'XGROUP CREATECONSUMER s g c', claim('c', 1), 'XGROUP SETID s g 1-1 ENTRIESREAD 1', 'EXEC'],
  ],
  [[...GROUP, 'XREADGROUP GROUP g c STREAMS s >'], 'XAUTOCLAIM s g c 0 0', [claim('c', 2)]],
  [
    ['MULTI', 'INCR n', 'GET n', 'SELECT 2', 'INCR n'],
    'EXEC',
    ['MULTI', 'INCR n', 'SELECT 2', 'INCR n', 'EXEC'],
  ],
  [['MULTI', 'GET n'], 'EXEC', []],
  [[], `EVAL "redis.call('INCR', 'n') error('halfway')" 0`, ['MULTI', 'INCR n', 'EXEC']],
])('after %j, %s is in the file as %j before its reply', async (before, command, expected) => {
  const { call, given, logged } = await setUp()
  given(...before)
  call(command)
  expect(logged()).toEqual(expected)
})

test('expiry and eviction are logged as deletions, and the read that met them is not', async () => {
  const { connect, call, clock, given, logged } = await setUp()
  const app = await connect()
  given('SET k v PX 1', 'HSET h f 1 g 1', 'HPEXPIRE h 1 FIELDS 1 f', 'HPEXPIRE h 3 FIELDS 1 g', 'SET other v')
  clock.time += 2
  await app.pipeline([
    ['INCR', 'k'],
    ['HLEN', 'h'],
  ])
  clock.time += 2
  await app.call('HLEN h')
  expect(logged()).toEqual(['DEL k', 'INCR k', 'HDEL h f', 'HDEL h g'])
  given('DEL k')
  call('CONFIG SET maxmemory-policy allkeys-random maxmemory 1')
  await app.call('PING')
  expect(logged()).toEqual(['DEL other'])
})

test('a client that was waiting is logged when it is served', async () => {
  const { connect, untilBlocked, logged } = await setUp()
  const [waiter, pusher] = [await connect(), await connect()]
  const moved = waiter.call('BLMOVE a b LEFT RIGHT 0')
  await untilBlocked(1)
  pusher.send([['RPUSH', 'a', 'x']])
  await moved
  expect(logged()).toEqual(['RPUSH a x', 'LMOVE a b LEFT RIGHT'])
})

test('a watched key that expires as a swap brings it in is deleted from the right database', async () => {
  const { connect, clock, given, afterCrash } = await setUp()
  const watcher = await connect()
  given('SET k kept', 'SELECT 1', 'SET k brief PX 1')
  await watcher.call('WATCH k')
  clock.time += 2
  await watcher.call('SWAPDB 0 1')
  expect(['SELECT 1', 'GET k'].map((await afterCrash()).call)).toEqual(['OK', 'kept'])
})

test('a change from outside any command is logged by its whole key, before the next command', async () => {
  const { engine, call, afterCrash } = await setUp()
  const db = engine.keyspace.databases[0]!
  db.setString(Bytes.of('k'), Bytes.of('outside'), 'set')
  db.expireAt(Bytes.of('k'), soon)
  call('APPEND k !')
  expect(['GET k', 'PEXPIRETIME k'].map((await afterCrash()).call)).toEqual(['outside!', soon])
})

test("a producer's token that was used again after it expired replays", async () => {
  const { call, clock, afterCrash } = await setUp()
  call('XADD s IDMP p t * f 1')
  clock.time += 200_000
  const second = call('XADD s IDMP p t * f 2')
  expect((await afterCrash()).call('XADD s IDMP p t * f 3')).toBe(second)
})

test('a group that has read more than its stream says was added replays with that count', async () => {
  const { call, given, afterCrash } = await setUp()
  given('XADD s 1-1 f v', 'XADD s 1-2 f v', 'XADD s 1-3 f v', 'XGROUP CREATE s g 1-2 ENTRIESREAD 3')
  given('XTRIM s MAXLEN 2', 'XSETID s 1-3 ENTRIESADDED 2', 'XREADGROUP GROUP g c STREAMS s >')
  expect(call('XINFO GROUPS s')[0].join(' ')).toContain('entries-read 4')
  expect((await afterCrash()).call('XINFO GROUPS s')).toEqual(call('XINFO GROUPS s'))
})
