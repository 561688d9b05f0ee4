import { matchesGlob } from '../../../engine'
import { t } from '../../../language'
import type { FieldOutcome, FieldType, Overflow } from '../../api/editors/bits'
import { Refusal } from '../refusal'
import { literalGlob } from '../typed-input'
import { wrapBytes } from '../wrap-bytes'
import { readByIndex } from './items'
import type { EditorHandlers, OpenKey, OpenKeyOf } from './open-key'

const fieldsInBatch = 2048

interface FieldWrite {
  type: FieldType
  offset: number
  overflow: Overflow
}

export const bitfieldHandlers = (open: OpenKeyOf): EditorHandlers<`bitfield.${string}`> => ({
  'bitfield.pattern'({ key, patterns }) {
    const matching = patterns.findIndex((pattern) => matchesGlob(wrapBytes(pattern), wrapBytes(key)))
    return { matching: matching < 0 ? null : matching, proposed: patternFor(key) }
  },

  async 'bitfield.page'({ range, types, ...ref }, window) {
    const key = open(ref, 'string', window)
    const { length } = await key.size()
    const width = types.reduce((sum, type) => sum + type.width, 0)
    // Fewer than eight bits after the last whole record only fill up its byte.
    const total = Math.max(1, Math.floor((length * 8) / width), Math.ceil((length * 8 - 7) / width))
    const batch = Math.floor(fieldsInBatch / types.length)
    const rows = await readByIndex(range, { length: total, batch }, async (first, last) => {
      const indexes = Array.from({ length: last - first + 1 }, (_, nth) => first + nth)
      const values = (
        await readFields(
          key,
          first * width,
          indexes.flatMap(() => types),
        )
      ).map(String)
      return indexes.map((index) => ({ index, values: values.splice(0, types.length) }))
    })
    return { total, start: range.start, rows, length }
  },

  'bitfield.set'({ seen, value, ...request }, window) {
    const wanted = parseInteger(value)
    return write(open(request, 'string', window), request, (held) => {
      if (String(held) === seen) return wanted
      throw new Refusal('conflict', t('This number has changed since you saw it. Nothing was written.'))
    })
  },

  'bitfield.increment'({ by, ...request }, window) {
    const amount = parseInteger(by)
    return write(open(request, 'string', window), request, (held) => held + amount)
  },
})

/**
 * The number is fitted here, not by OVERFLOW: a command that FAILs still lengthens the string, and SAT turns a
 * negative number into an unsigned field's greatest.
 */
async function write(
  key: OpenKey,
  { type, offset, overflow }: FieldWrite,
  change: (held: bigint) => bigint,
): Promise<FieldOutcome> {
  let [wanted, fitted] = [0n, 0n]
  await key.edit(async () => {
    const [held] = await readFields(key, offset, [type])
    wanted = change(held!)
    fitted = fit(wanted, type, overflow)
    return [key.command('BITFIELD', 'SET', nameOf(type), offset, String(fitted))]
  })
  return { value: String(fitted), overflowed: fitted !== wanted }
}

/** Numbers that lie end to end from the bit `offset` on. They are cut from the bytes, as BITFIELD_RO takes Redis 6. */
async function readFields(key: OpenKey, offset: number, types: FieldType[]): Promise<bigint[]> {
  const end = types.reduce((sum, { width }) => sum + width, offset)
  const first = Math.floor(offset / 8)
  const bytes = await key.read<Buffer>('GETRANGE', first, Math.floor((end - 1) / 8))
  let bit = offset % 8
  return types.map(({ signed, width }) => {
    const stop = bit + width
    let number = 0n
    for (let at = bit >> 3; at < Math.ceil(stop / 8); at++) number = (number << 8n) | BigInt(bytes[at] ?? 0)
    bit = stop
    number >>= BigInt(-stop & 7)
    return signed ? BigInt.asIntN(width, number) : BigInt.asUintN(width, number)
  })
}

function fit(number: bigint, type: FieldType, overflow: Overflow): bigint {
  const min = type.signed ? -(1n << BigInt(type.width - 1)) : 0n
  const max = min + (1n << BigInt(type.width)) - 1n
  if (number >= min && number <= max) return number
  if (overflow === 'SAT') return number < min ? min : max
  if (overflow === 'WRAP') return min + BigInt.asUintN(type.width, number - min)
  throw new Refusal(
    'invalid',
    t('{number} does not fit {type}, which holds {min} to {max}. Nothing was written.', {
      number: number.toLocaleString('en-US'),
      type: nameOf(type),
      min: min.toLocaleString('en-US'),
      max: max.toLocaleString('en-US'),
    }),
  )
}

function nameOf({ signed, width }: FieldType): string {
  return `${signed ? 'i' : 'u'}${width}`
}

function parseInteger(typed: string): bigint {
  const text = typed.trim()
  if (/^[+-]?(\d{1,20}|[1-9]\d{0,2}(,\d{3}){1,6})$/.test(text)) return BigInt(text.replaceAll(',', ''))
  throw new Refusal('invalid', t('Type a whole number of at most 20 digits, such as 12 or -1,500.'))
}

/** A star stands for each part of the name that is a number, or else for the last of several parts. */
function patternFor(name: Uint8Array): Buffer {
  const parts = literalGlob(name).split(':')
  const isId = (part: string, nth: number): boolean => nth > 0 && /^\d+$/.test(part)
  const varies = parts.some(isId) ? isId : (_: string, nth: number) => nth > 0 && nth === parts.length - 1
  return Buffer.from(parts.map((part, nth) => (varies(part, nth) ? '*' : part)).join(':'), 'latin1')
}
