import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'

const READER = '#!lua flags=no-writes\nreturn 7'
const LIBRARY = `#!lua name=pair
redis.register_function{function_name='reader', callback=function() return 7 end, flags={'no-writes'}}
redis.register_function('writer', function() return 7 end)`

test('a write pause lets through scripts that declare no writes, and holds the others', async () => {
  const { call, connect, untilBlocked } = createTestStore()
  const sha = call(['SCRIPT', 'LOAD', READER])
  call(['FUNCTION', 'LOAD', LIBRARY])
  call('CLIENT PAUSE 1000 WRITE')
  const reader = await connect()
  const reads = [
    ['EVAL', READER, 0],
    ['EVALSHA', sha, 0],
    'FCALL reader 0',
    'MULTI',
    'FCALL reader 0',
    'EXEC',
  ]
  expect(await Promise.all(reads.map((each) => reader.call(each)))).toEqual([7, 7, 7, 'OK', 'QUEUED', [7]])
  const held = ['EVAL "return 7" 0', 'EVAL "#!lua\\nreturn 7" 0', 'FCALL writer 0', 'EVAL "#!perl\\n" 0']
  const replies = held.map(async (each) => (await connect()).call(each))
  await untilBlocked(held.length)
  call('CLIENT UNPAUSE')
  expect(await Promise.all(replies)).toEqual([
    7,
    7,
    7,
    { error: expect.stringContaining('Unexpected engine') },
  ])
})

test('with min-replicas-to-write above 0 nothing is written, since there are no replicas', () => {
  const { call } = createTestStore()
  const refused = { error: expect.stringContaining('NOREPLICAS Not enough good replicas to write.') }
  call('CONFIG SET min-replicas-to-write 1')
  for (const write of ['SET k v', `EVAL "return redis.call('SET', 'k', 'v')" 0`, 'EVAL "#!lua\\nreturn 7" 0'])
    expect(call(write)).toEqual(refused)
  expect([call('GET k'), call('EVAL "return 7" 0'), call(['EVAL', READER, 0])]).toEqual([null, 7, 7])
  call('CONFIG SET min-slaves-to-write 0')
  expect(call('SET k v')).toBe('OK')
})

test('of the CLUSTER subcommands, only RESET is closed to scripts', () => {
  const { call } = createTestStore()
  const errorOf = (subcommand) => call(['EVAL', `return redis.call('CLUSTER', '${subcommand}')`, 0]).error
  expect(errorOf('reset')).toContain('not allowed from script')
  expect(errorOf('info')).toContain('cluster support disabled')
})
