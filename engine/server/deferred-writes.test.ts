import { expect, onTestFinished, test } from 'vitest'
import { writeRdb } from '../persistence/save'
import { loadBytes } from '../persistence/testing/files'
import { SnapshotWriter } from '../persistence/writing/snapshot-writer'
import { plain } from '../testing/plain-reply'
import { createTestStore } from '../testing/test-store'

const SIZE = 200_000

/** A snapshot has begun of two large keys, and its job is not running. */
function midSave(options = {}) {
  const store = createTestStore()
  const members = Array.from({ length: SIZE }, (_, index) => `member:${index}`)
  store.call(['SADD', 'set', ...members])
  store.call(['RPUSH', 'list', ...members])
  const writer = new SnapshotWriter(store.engine.keyspace, options)
  onTestFinished(() => writer.close())
  async function saved() {
    const file = Buffer.alloc(8 * 2 ** 20)
    const { bytes } = await writeRdb((chunk, position) => chunk.copyTo(file, position), writer, {})
    const copy = createTestStore()
    await loadBytes(copy.engine, file.subarray(0, bytes))
    return [copy.call('SCARD set'), copy.call('LLEN list')]
  }
  return { ...store, writer, saved }
}

/** Resolves between two slices of the copying, if there are any. */
async function untilHeld(call) {
  while (!call('INFO clients').includes('blocked_clients:1')) {
    expect(call('SCARD set')).toBe(SIZE)
    await new Promise(setImmediate)
  }
}

test.each([
  ['a command', [['SADD', 'set', 'new']], 1],
  ['a transaction', [['MULTI'], ['RPUSH', 'list', 'x'], ['SADD', 'set', 'new'], ['EXEC']], [SIZE + 1, 1]],
  ['a script', [['EVAL', "return redis.call('SADD', KEYS[1], 'new')", 1, 'set']], 1],
])('%s that changes a large key during a save waits alone', async (_, commands, reply) => {
  const { connect, call, saved } = midSave()
  const replies = (await connect()).pipeline([...commands, ['SCARD', 'set']])
  await untilHeld(call)
  expect(call('SET other 1')).toBe('OK')
  expect((await replies).slice(-2).map(plain)).toEqual([reply, SIZE + 1])
  expect(await saved()).toEqual([SIZE, SIZE])
})

test('a client that has stopped sending loses no write to the wait', async () => {
  const { connect, call } = midSave()
  const client = await connect()
  client.socket.end('SADD set new\r\nRPUSH list new\r\n')
  await client.closed
  expect([call('SCARD set'), call('LLEN list')]).toEqual([SIZE + 1, SIZE + 1])
})

test('a client that sends on during the wait is slowed down, and not cut off for its input', async () => {
  const { engine, connect, call } = createTestStore()
  let endWait
  const stopDeferring = engine.onWrite({
    beforeKeyChange: () => undefined,
    defersChange: (_db, _key, ready) => Boolean((endWait = ready)),
  })
  call('CONFIG SET client-query-buffer-limit 2mb')
  const [client, other] = [await connect(), await connect()]
  const replies = client.pipeline(Array(1000).fill(['RPUSH', 'list', 'x'.repeat(10_000)]))
  for (let turn = 0; turn < 200; turn++) await other.call('PING')
  stopDeferring()
  endWait()
  expect(plain((await replies).at(-1))).toBe(1000)
})

test.each([
  ['the save is cancelled', ({ writer }) => writer.close()],
  ['a change that cannot wait has the key copied at once', ({ call }) => call('SREM set member:0')],
  ['the database is flushed', ({ call }) => call('FLUSHDB')],
])('the wait ends when %s', async (_, end) => {
  const store = midSave()
  const reply = (await store.connect()).call('SADD set new')
  await untilHeld(store.call)
  end(store)
  expect(store.call('INFO clients')).toContain('blocked_clients:0')
  expect(await reply).toBe(1)
})

test.each(['over the port', 'in the window'])(
  'a failure in copying a key out fails the save, and not the write %s',
  async (where) => {
    const selects = () => {
      throw new Error('too costly')
    }
    const { connect, call, saved } = midSave({ selects })
    const client = where === 'in the window' ? { call } : await connect()
    expect(await client.call('SADD set new')).toBe(1)
    await expect(saved()).rejects.toThrow('too costly')
  },
)
