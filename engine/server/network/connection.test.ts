import { expect, test, vi } from 'vitest'
import { plain } from '../../testing/plain-reply'
import { createTestStore } from '../../testing/test-store'
import { encodeCommand } from '../../testing/wire-client'
import { ListValue } from '../../values/list'

test('a protocol error is named, after the replies before it, and closes the connection', async () => {
  const client = await createTestStore().connect()
  client.socket.write('PING\r\n*1\r\n$x\r\nPING\r\n')
  expect(await client.next()).toEqual({ type: 'status', text: 'PONG' })
  expect(await client.next()).toEqual({ type: 'error', text: 'ERR Protocol error: invalid bulk length' })
  await expect(client.next()).rejects.toThrow('closed')
})

test.each(['POST / HTTP/1.1\r\n', 'PUT / HTTP/1.1\r\nhost: localhost\r\n'])(
  'a web request writes nothing: %j',
  async (head) => {
    const { connect, call } = createTestStore()
    const client = await connect()
    client.socket.write(`${head}\r\nSET planted 1\r\n`)
    await client.closed
    expect(call('DBSIZE')).toBe(0)
  },
)

test('a client that stops sending still gets its replies', async () => {
  const client = await createTestStore().connect()
  client.socket.end('SET k v\r\nGET k\r\n')
  expect([(await client.next()).type, (await client.next()).type]).toEqual(['status', 'bulk'])
})

test('a client that does not read is held back while others are served, and loses nothing', async () => {
  const { connect, call } = createTestStore()
  call(['SET', 'big', 'x'.repeat(2 ** 20)])
  const [lazy, other] = [await connect(), await connect()]
  let received = 0
  lazy.socket.removeAllListeners('data').pause()
  lazy.socket.write(
    Buffer.concat(
      Array(100).fill(Buffer.concat([encodeCommand(['GET', 'big']), encodeCommand(['INCR', 'done'])])),
    ),
  )
  await vi.waitFor(async () => expect(await other.call('GET done')).not.toBeNull(), 20_000)
  expect(Number(await other.call('GET done'))).toBeLessThan(50)
  lazy.socket.on('data', (chunk) => (received += chunk.length)).resume()
  await vi.waitFor(() => expect(received).toBeGreaterThan(100 * 2 ** 20), 60_000)
  expect(call('GET done')).toBe('100')
})

test('with a password set, nothing runs before AUTH, and a stranger cannot send much', async () => {
  const { engine, connect } = createTestStore()
  engine.settings.set('requirepass', 'sésame')
  const client = await connect()
  expect(await client.call('GET k')).toEqual({ error: 'NOAUTH Authentication required.' })
  expect(await client.call('AUTH wrong')).toEqual({ error: expect.stringMatching(/^WRONGPASS/) })
  expect(await client.call(['AUTH', 'default', Buffer.from('sésame').toString('latin1')])).toBe('OK')
  expect(await client.call('GET k')).toBeNull()
  await client.call('RESET')
  expect(await client.call(['SET', 'k', 'x'.repeat(20_000)])).toEqual({
    error: 'ERR Protocol error: unauthenticated bulk length',
  })
  expect(await (await connect()).call('DEL a b c d e f g h i j')).toEqual({
    error: 'ERR Protocol error: unauthenticated multibulk length',
  })
})

test('one client too many is told so', async () => {
  const { connect } = createTestStore()
  await (await connect()).call('CONFIG SET maxclients 1')
  expect(await (await connect()).next()).toEqual({ type: 'error', text: 'ERR max number of clients reached' })
})

test('a bug in a handler fails that command only', async () => {
  const { connect, bugs } = createTestStore()
  const client = await connect()
  await client.call('RPUSH list a')
  vi.spyOn(ListValue.prototype, 'range').mockImplementationOnce(() => {
    throw new TypeError('broken')
  })
  expect(await client.call('LRANGE list 0 -1')).toEqual({
    error: "ERR internal error in 'lrange' command: TypeError: broken",
  })
  expect(await client.call('LRANGE list 0 -1')).toEqual(['a'])
  expect(bugs.splice(0)).toHaveLength(1)
})

test('a tiny output limit still lets short replies through', async () => {
  const client = await createTestStore().connect()
  await client.call('CONFIG SET client-output-buffer-limit "normal 1 0 0"')
  expect(await client.call('PING')).toBe('PONG')
  await expect(client.call(['ECHO', 'x'.repeat(2 ** 24)])).rejects.toThrow('closed')
})

test('a run of one command on one key is counted whole, and timed by command for a keen slow log', async () => {
  const { connect, call } = createTestStore()
  const client = await connect()
  const run = Array.from({ length: 40 }, (_, index) => ['RPUSH', 'list', index])
  await client.pipeline(run)
  expect(call('INFO commandstats')).toMatch(/cmdstat_rpush:calls=40,usec=[1-9]/)
  call('CONFIG SET slowlog-log-slower-than 1')
  vi.spyOn(ListValue.prototype, 'push').mockImplementation(function () {
    for (const until = performance.now() + 0.01; performance.now() < until;);
    this.modification = 'content'
  })
  await client.pipeline(run)
  expect(call('SLOWLOG GET -1').map((entry) => entry[3][2])).toEqual(run.map(([, , n]) => `${n}`).reverse())
})

test('clients that are answered together each get their own replies, however large', async () => {
  const { connect, call } = createTestStore()
  const clients = await Promise.all(Array.from({ length: 100 }, connect))
  const values = clients.map((_, index) => `${index}.`.repeat(index % 25 ? index ** 2 : 2 ** 20))
  values.forEach((value, index) => call(['SET', index, value]))
  const replies = await Promise.all(
    clients.map((client, index) => client.pipeline([['GET', index], ['PING'], ['GET', index]])),
  )
  const wrong = replies.findIndex(
    (reply, index) => reply.map(plain).join() !== [values[index], 'PONG', values[index]].join(),
  )
  expect(wrong).toBe(-1)
})
