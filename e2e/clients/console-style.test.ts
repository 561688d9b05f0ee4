import { execFile, spawnSync } from 'node:child_process'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { createTestStore } from '../../engine/testing/test-store'
import { createConsoleWindow } from '../../src-main/workbench/console/testing/console-window'
import { reference } from '../support/real-server'

const script = String.raw`
SET a "é\x00\xfe\n\t\"\\ \a\b\x7f' \q \xZZ"
GET a
ECHO 'it\'s \n "raw"'
ECHO ab"c d"
  echo   ""
GET missing
INCR a
NOSUCH é
INCRBY c 9007199254740993
EVAL "return {1,{2,{},{'a','b'}},3,4,5,6,7,8,9,{err='x y'},{1,{ok='hi'},false}}" 0
HSET h a 1 b 2
HGETALL h
HGETALL missing
SMEMBERS missing
SADD s a b
SMEMBERS s
ZADD z 1.5 a inf b
ZRANGE z 0 -1 WITHSCORES
EVAL "redis.setresp(3) return {true, false, {map={a={1}}}, {map={a={map={b=1}}}}}" 0
MULTI
PING
LPOP missing 2
EXEC
INFO cluster
DEBUG PROTOCOL verbatim`

/** Redis 7.0's tool prints a map's long value beside its key, and later ones below it. */
const nestedMaps = `
XADD x 1-1 a b
XREAD STREAMS x 0
EVAL "return {{map={a={1,2}}}, {map={a={map={b={1,2}}}}}, {map={a={{1,2}}}}}" 0`

const releases = [
  {
    release: 'on PATH',
    tool: ['redis-cli'],
    has: spawnSync('redis-cli', ['--version']).status === 0,
    more: '',
  },
  { release: 'of Redis 8.8', tool: [reference, 'redis-cli'], has: reference, more: nestedMaps },
]

for (const { release, tool, has, more } of releases) {
  describe.skipIf(!has)(`the console reads and prints as the redis-cli ${release} does`, () => {
    test.each(['', 'HELLO 3'])('after %j', async (greeting) => {
      const text = `${greeting}\nECHO start${script}${more}`.trim()
      const [theirs, ours] = [createTestStore(), createConsoleWindow()]
      for (const { call } of [theirs, ours]) call('CONFIG SET enable-debug-command yes')

      const [program, ...leading] = tool
      const running = promisify(execFile)(program, [
        ...leading,
        '--no-raw',
        '-p',
        String(await theirs.listen()),
      ])
      running.child.stdin.end(`${text}\n`)
      const printed = []
      for (const { words } of await ours.ask('console.parse', { text })) {
        const { replies } = await ours.ask('console.run', { source: 'local', db: 0, words })
        printed.push(...replies.map((reply) => `${reply.text}\n`))
      }
      expect(printed.join('')).toBe((await running).stdout.replaceAll('\r\n', '\n'))
    })
  })
}
