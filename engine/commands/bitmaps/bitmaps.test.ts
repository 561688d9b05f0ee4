import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

test('only a write that changes a bit or the length is reported', () => {
  const { call, engine } = createTestStore()
  const events: string[] = []
  engine.onWrite({ keyChanged: ({ effect, event }) => events.push(`${effect} ${event}`) })
  const eventsOf = (command: string) => (call(command), events.splice(0))

  expect(eventsOf('SETBIT a 0 0')).toEqual(['created setbit'])
  expect(eventsOf('SETBIT a 0 0')).toEqual([])
  expect(eventsOf('SETBIT a 0 1')).toEqual(['updated setbit'])
  expect(eventsOf('SETBIT a 8 0')).toEqual(['updated setbit'])
  expect(eventsOf('BITFIELD a SET u8 0 128 INCRBY u8 8 0')).toEqual([])
  expect(eventsOf('BITFIELD a OVERFLOW FAIL INCRBY u8 0 200')).toEqual([])
  expect(eventsOf('BITFIELD a OVERFLOW FAIL INCRBY u8 16 300')).toEqual(['updated setbit'])
  expect(eventsOf('BITFIELD a INCRBY u8 0 1 INCRBY u8 0 1')).toEqual(['updated setbit'])
  expect(eventsOf('BITFIELD missing GET u8 0')).toEqual([])
  expect(eventsOf('BITOP NOT b a')).toEqual(['created set'])
  expect(eventsOf('BITOP OR b missing')).toEqual(['removed del'])
})

test('a field that would end past the largest string is refused, and nothing is written', () => {
  const { call } = createTestStore()
  call('CONFIG SET proto-max-bulk-len 1mb')
  expect(call(`BITFIELD a SET u8 0 1 SET u8 ${2 ** 23 - 1} 1`)).toEqual({
    error: expect.stringContaining('maximum allowed size'),
  })
  expect(call('EXISTS a')).toBe(0)
})

test('a field number whose offset passes 64 bits is refused, and does not wrap to the start', () => {
  const { call } = createTestStore()
  expect(call(`BITFIELD a SET u8 #${2n ** 61n} 1`)).toEqual({ error: expect.stringContaining('bit offset') })
})
