import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Crc64, joinCrc64 } from './crc64'

const sumOf = (data) => new Crc64().add(Bytes.wrap(Buffer.from(data))).value

test('the sum of "123456789" is the published check value', () => {
  expect(sumOf('123456789')).toBe(0xe9c6d914c4b8d9can)
})

test('a sum is the same at once, byte by byte, and joined from two parts', () => {
  const data = fc.uint8Array({ maxLength: 300, size: 'max' })
  fc.assert(
    fc.property(data, data, (first, second) => {
      const whole = Bytes.wrap(Buffer.concat([first, second]))
      const bytewise = new Crc64()
      for (let i = 0; i < whole.length; i++) bytewise.add(whole.slice(i, i + 1))
      expect(sumOf(whole.view())).toBe(bytewise.value)
      expect(joinCrc64(sumOf(first), sumOf(second), second.length)).toBe(bytewise.value)
    }),
  )
})
