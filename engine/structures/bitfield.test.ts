import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { INT64_MAX, INT64_MIN, toInt64 } from '../base/int64'
import { FieldType } from './bitfield'

const SIZE = 12

const types = fc
  .tuple(fc.boolean(), fc.integer({ min: 1, max: 64 }))
  .filter(([signed, width]) => signed || width < 64)
  .map(([signed, width]) => ({
    type: FieldType.named(`${signed ? 'i' : 'u'}${width}`)!,
    wrap: (value: bigint) => (signed ? BigInt.asIntN(width, value) : BigInt.asUintN(width, value)),
    min: signed ? -(2n ** BigInt(width - 1)) : 0n,
    max: 2n ** BigInt(signed ? width - 1 : width) - 1n,
  }))
const integers = fc
  .tuple(fc.bigInt(INT64_MIN, INT64_MAX), fc.nat(63))
  .map(([value, shift]) => value >> BigInt(shift))

test('a field reads and writes its own bits and no others', () => {
  const contents = fc.uint8Array({ minLength: SIZE, maxLength: SIZE })
  fc.assert(
    fc.property(types, contents, fc.nat(32), integers, ({ type, wrap }, content, offset, value) => {
      const bytes = Bytes.wrap(Buffer.from(content))
      const whole = () => BigInt(`0x${bytes.view().toString('hex')}`)
      const before = whole()
      const shift = BigInt(SIZE * 8 - offset - type.width)
      const mask = (2n ** BigInt(type.width) - 1n) << shift
      expect(type.read(bytes, offset)).toBe(toInt64(wrap(before >> shift)))
      type.write(bytes, offset, toInt64(value)!)
      expect(whole()).toBe((before & ~mask) | ((value << shift) & mask))
    }),
    { numRuns: 2000 },
  )
})

test('an increment wraps, saturates or fails as exact arithmetic says', () => {
  fc.assert(
    fc.property(types, integers, integers, ({ type, wrap, min, max }, start, increment) => {
      const sum = wrap(start) + increment
      const clamped = sum < min ? min : sum > max ? max : sum
      const result = (overflow) => type.incremented(toInt64(wrap(start))!, toInt64(increment)!, overflow)
      expect(result('WRAP')).toBe(toInt64(wrap(sum)))
      expect(result('SAT')).toBe(toInt64(clamped))
      expect(result('FAIL')).toBe(sum === clamped ? toInt64(sum) : undefined)
    }),
    { numRuns: 2000 },
  )
})

test('a field that passes the end of the string reads zeros there', () => {
  expect(FieldType.named('u16')!.read(Bytes.of('\xff\xff').slice(0, 1), 4)).toBe(0xf000)
})
