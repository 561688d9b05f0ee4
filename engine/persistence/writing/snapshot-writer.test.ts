import fc from 'fast-check'
import { expect, test } from 'vitest'
import { contentsOf } from '../../../e2e/support/server-contents'
import { createTestStore } from '../../testing/test-store'
import { fileOf, loadBytes } from '../testing/files'
import { SnapshotWriter } from './snapshot-writer'

const SMALL_KEYS = 150
const members = Array.from({ length: 500 }, (_, i) => `${i}`.padEnd(150, '.'))

/** Small keys, and of each type one that takes several steps, in two databases. */
function fill(call) {
  call('FLUSHALL')
  for (const db of [1, 0]) {
    call(['SELECT', db])
    for (let i = 0; i < SMALL_KEYS; i++)
      call(['SET', `k${i}`, `${db}:${i}`, ...(i % 3 ? [] : ['PX', 1000 + i])])
    call(['SETRANGE', 'string', 300_000, db])
    call(['RPUSH', 'list', db, ...members])
  }
  call(['SADD', 'set', ...members])
  call(['HSET', 'hash', ...members.flatMap((member) => [member, 1])])
  call(['HPEXPIRE', 'hash', 1000, 'FIELDS', 1, members[0]])
  call(['ZADD', 'zset', ...members.flatMap((member, i) => [i, member])])
  for (const member of members.slice(0, 150)) call(['XADD', 'stream', '*', 'f', member])
  call('XGROUP CREATE stream g 0')
}

const key = fc.oneof(
  fc.nat(SMALL_KEYS * 2).map((i) => `k${i}`),
  fc.constantFrom('string', 'list', 'set', 'hash', 'zset', 'stream'),
)
const keyChange = fc.oneof(
  fc.tuple(fc.constantFrom('DEL', 'PERSIST'), key),
  fc.tuple(fc.constantFrom('SET', 'APPEND', 'EXPIRE', 'MOVE'), key, fc.constant(1)),
  fc.tuple(fc.constantFrom('RENAME', 'COPY'), key, key),
  fc.constantFrom(
    'LPOP list 99',
    'SPOP set 400',
    'HSET hash new 1',
    'ZPOPMAX zset 99',
    'XTRIM stream MAXLEN 9',
  ),
  fc.constantFrom(
    'XREADGROUP GROUP g c STREAMS stream >',
    'SETRANGE string 299000 x',
    'SELECT 0',
    'SELECT 1',
  ),
  fc.constant(['MSET', ...members.flatMap((member) => [member, 1])]),
)
const action = fc.oneof(
  { weight: 20, arbitrary: fc.constant('step') },
  { weight: 6, arbitrary: fc.constant('take') },
  { weight: 20, arbitrary: keyChange },
  { weight: 1, arbitrary: fc.constantFrom('FLUSHDB', 'SWAPDB 0 1', 'SWAPDB 0 2', 'let keys expire') },
)

test('a snapshot holds the store as it was at its start, whatever is written meanwhile', async () => {
  const [source, copy] = [createTestStore(), createTestStore()]
  const start = source.clock.time
  fill(source.call)
  const expected = JSON.stringify(sorted(await contentsOf(await source.listen())))
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 30, maxLength: 150, size: 'max' }), async (actions) => {
      source.clock.time = start
      fill(source.call)
      const writer = new SnapshotWriter(source.engine.keyspace)
      const chunks = []
      for (const next of actions) {
        if (next === 'step') writer.step()
        else if (next === 'take') chunks.push(...writer.take())
        else if (next === 'let keys expire') source.clock.advance(2000)
        else source.call(next)
      }
      while (writer.step());
      writer.close()
      const file = fileOf([...chunks, ...writer.take()].map((chunk) => chunk.view()))
      expect(await loadBytes(copy.engine, file, { mode: 'replace' })).toMatchObject({
        keys: writer.keys,
        notices: [],
      })
      expect(JSON.stringify(sorted(await contentsOf(await copy.listen()))) === expected).toBe(true)
    }),
    { numRuns: 30 },
  )
})

function sorted(contents) {
  return Object.keys(contents)
    .sort()
    .map((name) => [name, contents[name]])
}

test('no step writes more than a small part of a large key', () => {
  const { engine, call } = createTestStore()
  for (let batch = 0; batch < 20; batch++) {
    const names = members.map((member) => `${batch}${member}`.slice(0, 60))
    call(['RPUSH', 'list', ...names])
    call(['SADD', 'set', ...names])
    call(['HSET', 'hash', ...names.flatMap((name) => [name, 1])])
    call(['ZADD', 'zset', ...names.flatMap((name) => [1, name])])
  }
  call('SETRANGE string 1000000 x')
  const writer = new SnapshotWriter(engine.keyspace)
  let largest = 0
  while (writer.step())
    largest = Math.max(
      largest,
      writer.take().reduce((sum, { length }) => sum + length, 0),
    )
  writer.close()
  expect(writer.keys).toBe(5)
  expect(largest).toBeLessThan(70_000)
})
