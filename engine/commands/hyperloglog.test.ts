import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'

test('a count from inside the process changes nothing, while one from an app is cached', async () => {
  const { call, connect, engine } = createTestStore()
  call('PFADD visitors a b c')
  const before = call('GET visitors')
  const { changes } = engine.status()
  expect(call('PFCOUNT visitors')).toBe(3)
  expect([call('GET visitors'), engine.status().changes]).toEqual([before, changes])

  await (await connect()).call('PFCOUNT visitors')
  expect(call('GETRANGE visitors 8 15')).toBe('\x03\0\0\0\0\0\0\0')
})

test('a count from inside the process leaves the encoding of the string alone', () => {
  const { call } = createTestStore()
  call('PFADD visitors a')
  call(['SET', 'copy', call('GET visitors') as string])
  expect([call('PFCOUNT copy'), call('OBJECT ENCODING copy')]).toEqual([1, 'embstr'])
})

test('an element that raises no register is not reported as a change', () => {
  const { call, engine } = createTestStore()
  const events: string[] = []
  engine.onWrite({ keyChanged: ({ effect, event }) => events.push(`${effect} ${event}`) })
  const eventsOf = (command: string) => (call(command), events.splice(0))

  expect(eventsOf('PFADD visitors')).toEqual(['created pfadd'])
  expect(eventsOf('PFADD visitors a b')).toEqual(['updated pfadd'])
  expect(eventsOf('PFADD visitors a')).toEqual([])
  expect(eventsOf('PFMERGE all visitors')).toEqual(['created pfadd'])
  call('PFDEBUG TODENSE visitors')
  events.length = 0
  expect(eventsOf('PFADD visitors a')).toEqual([])
})

test('adding to a string whose runs end too soon fails and leaves it as it was', () => {
  const { call } = createTestStore()
  const damaged = `HYLL\x01${'\0'.repeat(11)}\x05`
  call(['SET', 'damaged', damaged])
  expect(call('PFADD damaged a')).toEqual({ error: 'INVALIDOBJ Corrupted HLL object detected' })
  expect(call('GET damaged')).toBe(damaged)
})

test('the self-test passes and leaves no key', () => {
  const { call } = createTestStore()
  expect([call('PFSELFTEST'), call('DBSIZE')]).toEqual(['OK', 0])
})
