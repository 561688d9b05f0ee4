import { setTimeout as wait, setImmediate as yieldToApps } from 'node:timers/promises'
import { t } from '../../../language'
import { Effort } from '../pacing/effort'
import { Refusal } from '../refusal'
import type { EditorHandlers, OpenKey, OpenKeyOf } from './open-key'

/** What one command counts or searches without holding up the store. */
const sliceBytes = 1 << 20

export const bitmapHandlers = (open: OpenKeyOf): EditorHandlers<`bitmap.${string}`> => ({
  async 'bitmap.read'({ start, count, ...ref }, window) {
    const key = open(ref, 'string', window)
    const { length } = await key.size()
    return { start, length, bytes: await key.read<Buffer>('GETRANGE', start, start + count - 1) }
  },

  async 'bitmap.count'(ref, window) {
    const key = open(ref, 'string', window)
    const { length } = await key.size()
    if (length <= sliceBytes) return key.read<number>('BITCOUNT')
    const last = key.index('bitcount', '', (): { effort?: Effort } => ({}))
    await wait(last.effort?.rest ?? 0)
    last.effort = new Effort()
    return last.effort.spend(() => countInSlices(key))
  },

  async 'bitmap.seek'({ from, direction, ...ref }, window) {
    const key = open(ref, 'string', window)
    const { length } = await key.size()
    return direction === 'next'
      ? nextSetBit(key, Math.max(0, from), length)
      : previousSetBit(key, Math.min(from, length * 8 - 1))
  },

  async 'bitmap.flip'({ offset, to, ...ref }, window) {
    const key = open(ref, 'string', window)
    await key.edit(async () => {
      if ((await key.read<number>('GETBIT', offset)) !== Number(to))
        return [key.command('SETBIT', offset, Number(to))]
      throw new Refusal(
        'conflict',
        to
          ? t('This bit is already set. Nothing was written.')
          : t('This bit is already clear. Nothing was written.'),
      )
    })
    return null
  },
})

async function countInSlices(key: OpenKey): Promise<number> {
  const { length } = await key.size()
  let count = 0
  for (let start = 0; start < length; start += sliceBytes) {
    count += await key.read<number>('BITCOUNT', start, start + sliceBytes - 1)
    await yieldToApps()
  }
  return count
}

// Ranges are in bytes, since servers before Redis 7 know no others.

async function nextSetBit(key: OpenKey, from: number, length: number): Promise<number | null> {
  const first = Math.floor(from / 8)
  const rest = (await byteAt(key, first)) & (0xff >> (from % 8))
  if (rest !== 0) return first * 8 + Math.clz32(rest) - 24
  for (let start = first + 1; start < length; start += sliceBytes) {
    const found = await key.read<number>('BITPOS', 1, start, start + sliceBytes - 1)
    if (found >= 0) return found
    await yieldToApps()
  }
  return null
}

async function previousSetBit(key: OpenKey, from: number): Promise<number | null> {
  if (from < 0) return null
  const last = Math.floor(from / 8)
  const rest = (await byteAt(key, last)) & (0xff00 >> ((from % 8) + 1))
  if (rest !== 0) return last * 8 + lastSetIn(rest)
  for (let end = last - 1; end >= 0; end -= sliceBytes) {
    const found = await key.read<number>('BITPOS', 1, Math.max(0, end - sliceBytes + 1), end)
    const start = Math.floor(found / 8)
    const bytes = found < 0 ? Buffer.alloc(0) : await key.read<Buffer>('GETRANGE', start, end)
    const at = bytes.findLastIndex((byte) => byte !== 0)
    if (at >= 0) return (start + at) * 8 + lastSetIn(bytes[at]!)
    await yieldToApps()
  }
  return null
}

async function byteAt(key: OpenKey, index: number): Promise<number> {
  return (await key.read<Buffer>('GETRANGE', index, index))[0] ?? 0
}

/** Offsets count from a byte's highest bit. */
function lastSetIn(byte: number): number {
  return Math.clz32(byte & -byte) - 24
}
