import { expect, test } from 'vitest'
import { keysOf, slotOfKey } from './slots'

const slotOf = (key: string) => slotOfKey(Buffer.from(key))

test('a slot is the CRC-16 of the key, or of its first tag that is not empty', () => {
  expect(slotOf('123456789')).toBe(0x31c3)
  expect(slotOf('a}{123456789}{b}')).toBe(0x31c3)
  expect(slotOf('{}{123456789}')).not.toBe(0x31c3)
})

test.each([
  ['MSET a 1 b 2', ['a', 'b']],
  ['memory usage a', ['a']],
  ['XINFO GROUPS a', ['a']],
  ['ZUNION 2 a b WEIGHTS 1 2', ['a', 'b']],
  ['JSON.GET a $', ['a']],
  ['EVAL script 99999999999 a', []],
  ['TIME', []],
  ['constructor a', []],
])('the keys of %s', (line, keys) => {
  expect(keysOf(line.split(' ')).map(String)).toEqual(keys)
})
