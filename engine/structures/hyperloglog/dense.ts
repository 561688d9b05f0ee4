import type { Bytes } from '../../base/bytes'
import { HEADER_BYTES, REGISTER_COUNT } from './format'

// Six bits for each register, filled from the low bits up: four registers share three bytes.

const REGISTER_BITS = 6
const REGISTER_MASK = 2 ** REGISTER_BITS - 1

export const DENSE_BYTES = HEADER_BYTES + (REGISTER_COUNT * REGISTER_BITS) / 8

export function denseRegister({ buffer, start }: Bytes, index: number): number {
  return (readGroup(buffer, groupAt(start, index)) >>> shiftOf(index)) & REGISTER_MASK
}

export function setDenseRegister({ buffer, start }: Bytes, index: number, rank: number): void {
  const at = groupAt(start, index)
  const group = (readGroup(buffer, at) & ~(REGISTER_MASK << shiftOf(index))) | (rank << shiftOf(index))
  writeGroup(buffer, at, group)
}

/** Raises each of `registers` to the one in the string, where that is higher. */
export function mergeDense({ buffer, start }: Bytes, registers: Uint8Array): void {
  for (let index = 0, at = start + HEADER_BYTES; index < REGISTER_COUNT; at += 3) {
    let group = readGroup(buffer, at)
    for (const end = index + 4; index < end; index++, group >>>= REGISTER_BITS) {
      // A maximum without a branch, which ranks would mislead half of the time.
      const rise = (group & REGISTER_MASK) - registers[index]!
      registers[index]! += rise & ~(rise >> 31)
    }
  }
}

export function writeDense({ buffer, start }: Bytes, registers: Uint8Array): void {
  for (let index = 0, at = start + HEADER_BYTES; index < REGISTER_COUNT; at += 3) {
    let group = 0
    for (const end = index + 4; index < end; index++) group |= registers[index]! << shiftOf(index)
    writeGroup(buffer, at, group)
  }
}

export function groupAt(start: number, index: number): number {
  return start + HEADER_BYTES + (index >>> 2) * 3
}

function shiftOf(index: number): number {
  return (index & 3) * REGISTER_BITS
}

function readGroup(buffer: Buffer, at: number): number {
  return buffer[at]! | (buffer[at + 1]! << 8) | (buffer[at + 2]! << 16)
}

function writeGroup(buffer: Buffer, at: number, group: number): void {
  buffer[at] = group
  buffer[at + 1] = group >>> 8
  buffer[at + 2] = group >>> 16
}
