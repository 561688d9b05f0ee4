import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bytes, createTestWindow, keyRef } from '../testing/test-window'

test('a duplicate has the value and the expiry, and overwrites only when asked', async () => {
  const { call, ask } = createTestWindow()
  call('SET a 1 PX 5000')
  call('SET taken 2')
  const duplicate = (from, name, db, overwrite = false) =>
    ask('key.duplicate', { ...keyRef(from), to: { db, key: bytes(name) }, overwrite })
  await expect(duplicate('a', 'taken', 0)).rejects.toMatchObject({ code: 'exists' })
  await expect(duplicate('a', 'a', 0, true)).rejects.toMatchObject({ code: 'invalid' })
  await expect(duplicate('none', 'taken', 0, true)).rejects.toMatchObject({ code: 'gone' })
  expect(call('GET taken')).toBe('2')
  await duplicate('a', 'taken', 0, true)
  await duplicate('a', 'a', 4)
  expect([call('GET taken'), call('SELECT 4'), call('GET a'), call('PTTL a')]).toEqual(['1', 'OK', '1', 5000])
})

test('a key copied as commands replays to the same value and expiry', async () => {
  const { call, ask } = createTestWindow()
  const word = fc.string({ unit: fc.constantFrom(...'a1 "\'\\#x\n\r\0\xfe'), maxLength: 6 })
  const kinds = [
    [(a) => ['SET', a], ['GET']],
    [(a, b) => ['RPUSH', a, b], ['LRANGE', 0, -1]],
    [(a) => ['SADD', a], ['SMEMBERS']],
    [(a, b) => ['ZADD', '-inf', a, 0.1, b], ['ZRANGE', 0, -1, 'WITHSCORES']],
    [(a, b) => ['HSET', a, b], ['HGETALL']],
    [(a, b) => ['XADD', '5-1', a, b], ['XRANGE', '-', '+']],
  ]
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...kinds), word, word, word, async ([make, read], key, a, b) => {
      const onKey = ([name, ...words]) => call([name, key, ...words])
      call('FLUSHALL')
      onKey(make(a, b))
      onKey(['PEXPIRE', 1234])
      const before = [onKey(read), onKey(['PEXPIRETIME'])]
      const { text } = await ask('key.asText', { ...keyRef(key), format: 'commands' })
      call('FLUSHALL')
      for (const line of text.trimEnd().split('\n')) call(line)
      expect([onKey(read), onKey(['PEXPIRETIME'])]).toEqual(before)
    }),
  )
})

test('a key is one JSON document up to the limit, and no text beyond it', async () => {
  const { call, ask } = createTestWindow()
  const textOf = async (key, format) => (await ask('key.asText', { ...keyRef(key), format })).text
  const elements = Array.from({ length: 9000 }, (_, n) => String(n).padStart(100, '-'))
  call(['RPUSH', 'list', ...elements])
  expect(JSON.parse(await textOf('list', 'json'))).toEqual({
    db: 0,
    key: 'list',
    type: 'list',
    value: elements,
  })
  call(['RPUSH', 'list', ...elements])
  call('SETBIT bits 80000000 1')
  for (const key of ['list', 'bits'])
    expect([await textOf(key, 'json'), await textOf(key, 'commands')]).toEqual([null, null])
  await expect(textOf('none', 'json')).rejects.toMatchObject({ code: 'gone' })
})
