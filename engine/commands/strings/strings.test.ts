import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

// The events are Redis 8.8's keyspace notifications for the same commands.
test.each([
  ['SET n 2 EX 10', ['set', 'expire']],
  ['SET n 2 EXAT 1', ['del']],
  ['SET new 2 EXAT 1', []],
  ['SET n 2 IFEQ 1', ['set']],
  ['SET n 2 IFNE 1', []],
  ['DELEX n IFEQ 1', ['del']],
  ['DELEX n IFEQ 2', []],
  ['GETEX n', []],
  ['GETEX n PX 10', ['expire']],
  ['GETEX n PERSIST', ['persist']],
  ['GETEX n PXAT 1', ['del']],
  ['INCRBYFLOAT n 0.5', ['incrbyfloat']],
  ['INCREX n EX 10', ['incrby', 'expire']],
  ['INCREX n EX 10 ENX', ['incrby']],
  ['INCREX n BYFLOAT 1 PERSIST', ['incrbyfloat', 'persist']],
  ['INCREX n EXAT 1', ['del']],
  ['INCREX n UBOUND 1 EX 10', []],
  ['INCREX new UBOUND 0', []],
])('%s is reported as %j', (command, expected) => {
  const { call, engine } = createTestStore()
  call('SET n 1 EX 100')
  const events: string[] = []
  engine.keyspace.gate.subscribe({ keyChanged: ({ event }) => events.push(event) })
  expect([call(command)]).not.toHaveProperty('0.error')
  expect(events).toEqual(expected)
})

test('SET with GET and a malformed digest gives one reply, the error, and changes nothing', () => {
  const { call } = createTestStore()
  call('SET k old')
  expect(call('SET k new IFDNE 12 GET')).toEqual({ error: 'ERR must be exactly 16 hexadecimal characters' })
  expect(call('GET k')).toBe('old')
})

test('INCREX refuses a jump to a bound that is too far to report', () => {
  const { call } = createTestStore()
  call('MSET integer -9223372036854775808 float -1e4932')
  expect(call('INCREX integer LBOUND 100 SATURATE')).toEqual({
    error: 'ERR applied increment would overflow',
  })
  expect(call('INCREX float BYFLOAT 1 LBOUND 1e4932 SATURATE')).toEqual({
    error: 'ERR applied increment would be Infinity',
  })
  expect(call('MGET integer float')).toEqual(['-9223372036854775808', '-1e4932'])
})

test('LCS refuses strings that are too long to compare', () => {
  const { call } = createTestStore()
  call('SETRANGE k 20000 x')
  expect(call('LCS k k LEN')).toEqual({
    error: 'ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len',
  })
})

test('LCS finds a subsequence of both strings that none is longer than', () => {
  const { call } = createTestStore()
  const text = fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 9 })
  const subsequences = (whole: string) =>
    [...whole].reduce((found, letter) => [...found, ...found.map((start) => start + letter)], [''])
  fc.assert(
    fc.property(text, text, (a, b) => {
      call(['MSET', 'a', a, 'b', b])
      const ofB = new Set(subsequences(b))
      const shared = subsequences(a).filter((candidate) => ofB.has(candidate))
      const longest = Math.max(...shared.map(({ length }) => length))
      expect(shared.filter(({ length }) => length === longest)).toContain(call('LCS a b'))
    }),
  )
})
