import { expect, test, vi } from 'vitest'
import { SnapshotSource } from '../../sources/snapshot-source'
import { createConsoleWindow } from './testing/console-window'

function createConsole(source = 'local') {
  const window = createConsoleWindow()
  const { ask, events, sources, engine } = window
  const snapshot = new SnapshotSource(engine)
  sources.add('snapshot', snapshot)

  async function send(text, db = 0, confirmed = false) {
    const [{ words }] = await ask('console.parse', { text })
    return ask('console.run', { source, db, words, confirmed })
  }
  const run = async (text, db = 0) => (await send(text, db)).replies.map((reply) => reply.text).join('\n')
  const interrupt = () => ask('console.interrupt', { source })
  const heard = () => events.flatMap(([name, payload]) => (name === 'console.messages' ? [payload] : []))
  const messages = () => heard().flatMap((batch) => batch.messages.map(({ text }) => text))
  return { ...window, snapshot, send, run, interrupt, heard, messages }
}

test('it is an ordinary client, which needs no password and goes with its window', async () => {
  const { run, call, connect, window } = createConsole()
  const monitor = await connect()
  await monitor.call('MONITOR')
  call('CONFIG SET requirepass secret')
  expect(await run('SET a 1', 3)).toBe('OK')
  expect((await monitor.next()).text).toMatch(/\[3 127.0.0.1:0] "SET" "a" "1"$/)
  expect(call('INFO commandstats')).toContain('cmdstat_set:calls=1')
  await run('RESET')
  expect(await run('CLIENT GETNAME')).toBe('"keyglass-console"')
  window.close()
  expect(call('CLIENT LIST')).not.toContain('keyglass-console')
})

test('only SELECT moves the window, and a transaction stays where it began', async () => {
  const { send, run } = createConsole()
  expect(await send('SELECT 4', 2)).toMatchObject({ selected: 4 })
  expect(await send('SELECT 99', 2)).toMatchObject({ selected: null, replies: [{ isError: true }] })
  expect(await send('RESET', 2)).toMatchObject({ selected: null })
  await run('MULTI', 2)
  expect(await send('SET a 1', 7)).toMatchObject({ session: { transactionIn: 2 } })
  expect(await send('EXEC', 7)).toMatchObject({ selected: null, session: { transactionIn: null } })
  expect([await run('EXISTS a', 2), await run('EXISTS a', 7)]).toEqual(['(integer) 1', '(integer) 0'])
})

test("WATCH notices an app's write", async () => {
  const { run, call } = createConsole()
  await run('WATCH a')
  call('SET a app')
  await run('MULTI')
  await run('SET a console')
  expect([await run('EXEC'), call('GET a')]).toEqual(['(nil)', 'app'])
})

test('a blocked command is served, or else cancelled and consumes nothing', async () => {
  const { run, call, interrupt, untilBlocked } = createConsole()
  const served = run('BLPOP q 0')
  await untilBlocked(1)
  await expect(run('PING')).rejects.toThrow('still running')
  call('RPUSH q first')
  expect(await served).toBe('1) "q"\n2) "first"')

  const cancelled = expect(run('BLPOP q 0')).rejects.toMatchObject({ code: 'cancelled' })
  await untilBlocked(1)
  await interrupt()
  await cancelled
  call('RPUSH q second')
  expect(await run('LLEN q')).toBe('(integer) 1')
})

test('a command that a pause holds back runs afterwards, unless it was cancelled', async () => {
  const { run, call, interrupt } = createConsole()
  const untilHeld = () => vi.waitFor(() => expect(call('CLIENT LIST')).toContain('flags=b'))
  call('CLIENT PAUSE 1000 WRITE')
  const cancelled = expect(run('SET a 1')).rejects.toMatchObject({ code: 'cancelled' })
  await untilHeld()
  await interrupt()
  await cancelled
  const held = run('SET b 1')
  await untilHeld()
  call('CLIENT UNPAUSE')
  expect([await held, call('KEYS *')]).toEqual(['OK', ['b']])
})

test('cancelling kills a script that never ends', async () => {
  const { run, call, engine, interrupt } = createConsole()
  call('CONFIG SET busy-reply-threshold 1')
  const running = run('EVAL "while true do end" 0')
  await vi.waitFor(() => expect(engine.keyspace.hold.isHeld).toBe(true))
  await interrupt()
  expect(await running).toContain('Script killed')
})

test('a subscription is bounded under a flood, counts what it skips, and can be left', async () => {
  const { send, run, call, interrupt, heard, messages } = createConsole()
  expect(await send('SUBSCRIBE a b')).toMatchObject({ replies: [{}, {}], session: { listensTo: 'channels' } })
  for (let n = 1; n <= 1000; n++) call(`PUBLISH a ${n}`)
  await vi.waitFor(() => expect(messages().at(-1)).toBe('1) "message"\n2) "a"\n3) "1000"'))
  expect(heard().map(({ skipped, messages }) => [skipped, messages.length])).toEqual([[950, 50]])
  expect(await interrupt()).toMatchObject({ listensTo: null })
  expect([call('PUBLISH a late'), await run('PING')]).toEqual([0, 'PONG'])
})

test('MONITOR shows commands without their passwords', async () => {
  const { send, connect, messages } = createConsole()
  expect(await send('MONITOR')).toMatchObject({ session: { listensTo: 'commands' } })
  await (await connect()).call('AUTH default secret')
  await vi.waitFor(() => expect(messages().at(-1)).toMatch(/"AUTH" "\(redacted\)" "\(redacted\)"$/))
})

test('after QUIT or a kill, the window is told and the next command opens a new session', async () => {
  const { run, call, events, untilBlocked } = createConsole()
  expect(await run('QUIT')).toBe('OK')
  const killed = expect(run('BLPOP q 0')).rejects.toMatchObject({ code: 'unavailable' })
  await untilBlocked(1)
  call('CLIENT KILL ID 2')
  await killed
  expect(events.map(([name]) => name)).toEqual(['console.closed', 'console.closed'])
  await run('REPLCONF RDB-ONLY 1')
  expect(await run('SYNC')).toContain('needs a connection over the port')
  expect(await run('CLIENT REPLY OFF')).toBe('')
})

test('a command meant for a transaction that has been lost does not run by itself', async () => {
  const { run, ask, call } = createConsole()
  await run('MULTI')
  call('CLIENT KILL ID 1')
  const [{ words }] = await ask('console.parse', { text: 'SET a 1' })
  await expect(ask('console.run', { source: 'local', db: 0, words, isQueued: true })).rejects.toThrow(
    'no longer open',
  )
  expect(call('EXISTS a')).toBe(0)
})

test('text beyond ASCII can be shown as it is, also where it is cut', async () => {
  const { ask } = createConsole()
  async function echo(text) {
    const words = ['ECHO', text].map((word) => Buffer.from(word))
    return (await ask('console.run', { source: 'local', db: 0, words, keepsText: true })).replies[0].text
  }
  expect(await echo('张 "é"\n\u202e')).toBe('"张 \\"é\\"\\n\\xe2\\x80\\xae"')
  expect(await echo('张'.repeat(30_000))).toMatch(/^"张+"…$/)
})

test('a flush asks first, with the count of the database that it would empty', async () => {
  const { send, run, call } = createConsole()
  call('MSET a 1 b 2')
  await run('SET c 3', 5)
  expect(await send('flushdb async', 5)).toEqual({
    state: 'asks',
    question: { kind: 'flush', db: 5, keys: 1 },
  })
  expect((await send('FLUSHALL', 5)).question).toEqual({ kind: 'flush', db: null, keys: 3 })
  await run('MULTI', 5)
  await run('SELECT 0', 5)
  expect((await send('FLUSHDB', 5)).question).toEqual({ kind: 'flush', db: 0, keys: 2 })
  await run('DISCARD', 5)
  await send('FLUSHDB', 5, true)
  expect([await run('DBSIZE', 5), call('DBSIZE')]).toEqual(['(integer) 0', 2])
})

test('a huge reply is cut, and says by how much', async () => {
  const { send, call } = createConsole()
  call(['RPUSH', 'list', ...Array.from({ length: 30_000 }, (_, n) => n)])
  call('SETRANGE text 9999999 x')
  const [list] = (await send('LRANGE list 0 -1')).replies
  expect(list.omitted).toEqual({ elements: 28_000, bytes: 0 })
  expect(list.text.split('\n').slice(-2)).toEqual([' 2000) "1999"', '…'])
  const [text] = (await send('MGET text text')).replies
  expect(text.omitted).toEqual({ elements: 1, bytes: 10_000_000 - (text.text.split('\\x00').length - 1) })
  expect(text.text.length).toBeLessThan(300_000)
})

test('a snapshot answers what only reads, without a trace, and refuses all else', async () => {
  const { run, call, clock, snapshot } = createConsole('snapshot')
  call('PFADD visitors a b')
  const before = call('GET visitors')
  clock.advance(5000)
  expect(await run('PFCOUNT visitors')).toBe('(integer) 2')
  expect(await run('XREAD BLOCK 0 STREAMS s $')).toBe('(nil)')
  expect([await run('OBJECT IDLETIME visitors'), call('GET visitors')]).toEqual(['(integer) 5', before])
  expect(await run('NOSUCH')).toContain('unknown command')
  const refused = ['FLUSHALL', 'SHUTDOWN', 'SAVE', 'MONITOR', 'SUBSCRIBE a', 'PUBLISH a b', 'SCRIPT FLUSH']
  for (const line of [
    ...refused,
    'CLIENT PAUSE 1',
    'CONFIG SET maxmemory 1',
    'DEBUG SLEEP 1',
    'SORT a STORE b',
  ])
    await expect(run(line), line).rejects.toThrow('READONLY')
  await expect(run('EVAL_RO "while true do end" 0')).rejects.toThrow('Scripts do not run')
  snapshot.close()
  await expect(run('PING')).rejects.toThrow('has been closed')
})

test('key names complete by their literal start, quoted where they need it', async () => {
  const { ask, call } = createConsole()
  call('MSET "c[1] x" 1 c[1]y 1 c1 1 "c[1]\\xfe" 1')
  const complete = async (text) =>
    (await ask('console.completeKey', { source: 'local', db: 0, text })).map((each) => each.text)
  expect(await complete('GET c[1]')).toEqual(['c[1]y', '"c[1]\\xfe"', '"c[1] x"'])
  expect(await complete('GET "c[1] ')).toEqual(['"c[1] x"'])
})
