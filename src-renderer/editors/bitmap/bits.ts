import type { BitWindow } from '../../../src-main/api/editors/bits'

/** Undefined outside the bytes that were read. Past the end of the value, a bit is clear. */
export function bitAt({ start, bytes, length }: BitWindow, offset: number): boolean | undefined {
  const index = Math.floor(offset / 8)
  const isPastEnd = index >= length && index >= start && start + bytes.length >= length
  const byte = isPastEnd ? 0 : bytes[index - start]
  return byte === undefined ? undefined : (byte & (0x80 >> (offset % 8))) !== 0
}

/** The window as it will be once the bit is flipped. */
export function withBitFlipped(window: BitWindow, offset: number): BitWindow {
  const index = Math.floor(offset / 8)
  const bytes = new Uint8Array(Math.max(window.bytes.length, index - window.start + 1))
  bytes.set(window.bytes)
  bytes[index - window.start]! ^= 0x80 >> (offset % 8)
  return { start: window.start, bytes, length: Math.max(window.length, index + 1) }
}

export interface Run {
  first: number
  count: number
}

/** The stretches from `from` up to `to` in which `holds` is true. */
export function runsOf(from: number, to: number, holds: (offset: number) => boolean | undefined): Run[] {
  const runs: Run[] = []
  for (let offset = from; offset < to; offset++) {
    if (!holds(offset)) continue
    const last = runs.at(-1)
    if (last && last.first + last.count === offset) last.count++
    else runs.push({ first: offset, count: 1 })
  }
  return runs
}

/** Takes an offset as the grid shows it, with commas, or in hexadecimal after `0x`. */
export function parseOffset(typed: string): number | null {
  const text = typed.trim().replace(/(?<=\d),(?=\d{3}\b)/g, '')
  return /^(\d+|0x[\da-f]+)$/i.test(text) && Number(text) < 2 ** 32 ? Number(text) : null
}
