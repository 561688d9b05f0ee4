import { join } from 'node:path'
import { expect, test } from 'vitest'
import { saveSnapshot } from '../persistence/save'
import { loadSnapshot } from '../persistence/testing/load'
import { temporaryFolder } from '../testing/temporary-folder'
import { createTestStore } from '../testing/test-store'

const load = (library, name, result) => [
  'FUNCTION',
  'LOAD',
  `#!lua name=${library}\nredis.register_function('${name}', function() return '${result}' end)`,
]

test('libraries go through a snapshot, and one whose function is taken is named', async () => {
  const folder = temporaryFolder()
  const path = join(folder, 'store.rdb')
  const [source, target] = [createTestStore(), createTestStore()]
  for (const words of [load('a', 'f', 'saved \xff'), load('b', 'g', 'saved')]) source.call(words)
  for (const words of [load('a', 'f', 'here'), load('c', 'g', 'here')]) target.call(words)

  const { readableBy } = await saveSnapshot(source.engine.keyspace, path, { permissions: 0o600 })
  const { notices } = await loadSnapshot(target.engine.keyspace, path, { mode: 'replace' })
  expect(readableBy).toContain('Redis 7.0')
  expect(notices).toEqual([
    'Function libraries that do not load were left out: "b" (Function g already exists).',
  ])
  expect([target.call('FCALL f 0'), target.call('FCALL g 0')]).toEqual(['saved \xff', 'here'])
})

test('each change of the libraries counts as one that needs saving', () => {
  const { call, engine } = createTestStore()
  for (const words of [load('a', 'f', 1), 'FUNCTION DELETE a', load('a', 'f', 1), 'FUNCTION FLUSH']) {
    const before = engine.status().changes
    call(words)
    expect(engine.status().changes).toBeGreaterThan(before)
  }
})

test('a restore installs all of its libraries or none', () => {
  const { call } = createTestStore()
  for (const words of [load('a', 'f', 'dumped'), load('b', 'g', 'dumped')]) call(words)
  const payload = call('FUNCTION DUMP')
  for (const words of ['FUNCTION FLUSH', load('a', 'f', 'here'), load('c', 'g', 'here')]) call(words)
  const restore = (policy) => [
    call(['FUNCTION', 'RESTORE', payload, policy]),
    call('FCALL f 0'),
    call('FCALL g 0'),
  ]

  expect(restore('APPEND')).toEqual([{ error: 'ERR Library a already exists' }, 'here', 'here'])
  expect(restore('REPLACE')).toEqual([{ error: 'ERR Function g already exists' }, 'here', 'here'])
  expect(restore('FLUSH')).toEqual(['OK', 'dumped', 'dumped'])
})

test("a library's local state lasts from call to call", () => {
  const { call } = createTestStore()
  call([
    'FUNCTION',
    'LOAD',
    "#!lua name=a\nlocal n = 0 redis.register_function('f', function() n = n + 1 return n end)",
  ])
  expect([call('FCALL f 0'), call('FCALL f 0')]).toEqual([1, 2])
})
