import { utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../e2e/cli/support'
import { openSnapshot } from './open-snapshot'
import { Opcode, RdbType } from './persistence/format'
import { fileOf, int64 } from './persistence/testing/files'
import { plain } from './testing/plain-reply'

const SAVED_AT = 1_500_000_000_000
const CHANGED_AT = 1_600_000_000_000
const savedAt = [Opcode.property, 'ctime', String(SAVED_AT / 1000)]
const text = (key) => [RdbType.string, key, 'a long enough value']
const expiring = (key, time) => [Opcode.expiryMilliseconds, int64(time), text(key)]

async function opened(contents, options = {}) {
  const path = join(temporaryFolder(), 'test.rdb')
  writeFileSync(path, contents)
  utimesSync(path, new Date(CHANGED_AT), new Date(CHANGED_AT))
  const snapshot = await openSnapshot(path, options)
  const client = snapshot.engine.connect()
  return { ...snapshot, call: (line) => plain(client.call(line.split(' '))) }
}

test('times to live and idle times are as of the moment of saving', async () => {
  const { call, report, now } = await opened(
    fileOf([
      Opcode.property,
      'redis-ver',
      '7.0.15',
      savedAt,
      Opcode.idleSeconds,
      50,
      expiring('k', SAVED_AT + 9000),
    ]),
  )
  expect([call('PTTL k'), call('OBJECT IDLETIME k'), now]).toEqual([9000, 50, SAVED_AT])
  expect(report).toMatchObject({ format: 'RDB 14', savedAt: SAVED_AT, savedBy: 'Redis 7.0.15', keys: 1 })
})

test('a file that states no time of saving counts from its last change', async () => {
  const { call, report } = await opened(fileOf(expiring('k', CHANGED_AT + 7)))
  expect([call('PTTL k'), report.savedAt]).toEqual([7, undefined])
})

test('keys and fields that had expired before the saving are there too', async () => {
  const { call } = await opened(
    fileOf([savedAt, expiring('old', 5), [RdbType.expiringHash, 'h', int64(6), 1, 1, 'f', 'v']]),
  )
  expect([call('KEYS *').sort(), call('PEXPIRETIME old'), call('PTTL old')]).toEqual([['h', 'old'], 5, 0])
  expect([call('HGETALL h'), call('HPEXPIRETIME h FIELDS 1 f')]).toEqual([['f', 'v'], [6]])
})

test('what comes before the damage can be kept', async () => {
  const cut = fileOf([text('whole'), text('cut')]).subarray(0, -15)
  await expect(opened(cut)).rejects.toThrow('test.rdb is truncated')
  const { call, report } = await opened(cut, { salvage: true })
  expect(call('KEYS *')).toEqual(['whole'])
  expect(report.failure?.message).toMatch(/^test.rdb is truncated: .* in the key "cut"\)\.$/)
})

test.each([
  [[], '(Redis 8.8).'],
  [[99], '(Redis 8.8). Reading stopped because no record of format 14 starts with the byte 99 (at byte 33).'],
])('a newer file is read as far as it is understood (%#)', async (rest, ending) => {
  const { call, report } = await opened(fileOf([text('k'), rest], 'REDIS0015'), { salvage: true })
  expect([call('KEYS *'), report.format]).toEqual([['k'], 'RDB 15'])
  expect(report.failure?.message).toBe(
    `test.rdb is newer than Keyglass can read: it is in RDB format 15, and the newest known is 14 ${ending}`,
  )
})

test('nothing is kept of a file that is no snapshot', async () => {
  await expect(opened(Buffer.from('PK\x03\x04'), { salvage: true })).rejects.toThrow('is not an RDB snapshot')
})
