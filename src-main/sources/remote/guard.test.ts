import { expect, test } from 'vitest'
import { CommandTable } from './command-table'
import { Guard } from './guard'

/** Redis 5 lists no subcommands, and flags these so. */
function redis5() {
  const flags = {
    get: 'readonly fast',
    memory: 'readonly random',
    pfcount: 'readonly',
    touch: 'readonly fast',
    sync: 'readonly admin',
    client: 'admin',
    pubsub: 'pubsub',
    eval: 'noscript',
    'json.get': 'readonly',
  }
  const table = new CommandTable()
  const listing = Object.entries(flags).map(([name, words]) => [
    Buffer.from(name),
    -1,
    words.split(' ').map((word) => Buffer.from(word)),
  ])
  table.describe({ product: 'Redis', version: '5.0.14' }, listing)
  return { table, guard: new Guard(table) }
}

test.each(['get k', 'MEMORY usage k', 'CLIENT LIST', 'JSON.GET k'])(
  'on Redis 5, %s is let through',
  (line) => {
    expect(redis5().guard.onlyReads(line.split(' ').map((word) => Buffer.from(word)))).toBe(true)
  },
)

test.each(['MEMORY PURGE', 'PFCOUNT k', 'TOUCH k', 'SYNC', 'CLIENT KILL a', 'EVAL s 0'])(
  'on Redis 5, %s is refused',
  (line) => {
    expect(() => redis5().guard.admit(line.split(' '))).toThrow(/^READONLY/)
  },
)

test('a script is not referred to a read-only form that the server lacks', () => {
  expect(() => redis5().guard.admit(['EVAL', 's', 0])).toThrow('so EVAL was not sent')
})

test('the version says which subcommands an older server lacks', () => {
  const { table } = redis5()
  expect(table.lacks('PUBSUB SHARDCHANNELS')).toBe(
    'This server (Redis 5.0.14) has no PUBSUB SHARDCHANNELS command.',
  )
  expect(table.lacks('PUBSUB CHANNELS')).toBeNull()
})
