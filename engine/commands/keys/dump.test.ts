import { expect, test } from 'vitest'
import { RdbType } from '../../persistence/format'
import { FAR_FUTURE, int64, payloadOf } from '../../persistence/testing/files'
import { createTestStore } from '../../testing/test-store'

const payload = payloadOf([RdbType.string, 'v'], 14)

test('RESTORE takes a checksum of zero for none, and sets the idle time', () => {
  const { call } = createTestStore()
  expect(call(['RESTORE', 'k', 0, payload.slice(0, -8) + '\0'.repeat(8), 'IDLETIME', 1000])).toBe('OK')
  expect([call('OBJECT IDLETIME k'), call('GET k')]).toEqual([1000, 'v'])
})

test("RESTORE takes Valkey's payload of a hash with field expiries", () => {
  const { call } = createTestStore()
  call(['RESTORE', 'h', 0, payloadOf([22, 1, 'f', 'v', int64(FAR_FUTURE)], 80)])
  expect(call('HPEXPIRETIME h FIELDS 1 f')).toEqual([FAR_FUTURE])
})

test('a RESTORE that fails leaves the key that it was to replace', () => {
  const { call } = createTestStore()
  call('SET k old')
  expect([
    call(['RESTORE', 'k', 2n ** 63n - 1n, payload, 'REPLACE']),
    call(['RESTORE', 'k', 0, payloadOf([RdbType.list, 2, 'a'], 14), 'REPLACE']),
    call('GET k'),
  ]).toEqual([
    { error: "ERR invalid expire time in 'restore' command" },
    { error: 'ERR Bad data format' },
    'old',
  ])
})

test('a hash whose fields have all expired is restored as no key', () => {
  const { call } = createTestStore()
  call('SET k old')
  expect(
    call(['RESTORE', 'k', 0, payloadOf([RdbType.expiringHash, int64(5), 1, 1, 'f', 'v'], 12), 'REPLACE']),
  ).toBe('OK')
  expect(call('DBSIZE')).toBe(0)
})
