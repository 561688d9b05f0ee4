import { Bytes } from '../base/bytes'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { destroyValue } from '../values/value-types'
import { checksumAgrees, Crc64 } from './crc64'
import { CHECKSUM_BYTES, Opcode, Version } from './format'
import { Fault } from './reading/fault'
import { Input } from './reading/input'
import { valueReaderFor } from './reading/values'
import { knows, TARGETS } from './targets'
import { finish } from './work'
import { writeLibraries } from './writing/libraries'
import { Output } from './writing/output'
import { writeValue } from './writing/values'

// A payload is `[type][value][version u16][checksum u64]`.
const FOOTER_BYTES = 2 + CHECKSUM_BYTES

/** In the oldest format that holds the value whole. */
export function dumpValue(value: Value, timeShift = 0): Bytes {
  const output = new Output(undefined, timeShift)
  finish(writeValue(output, value))
  return withFooter(output)
}

export function dumpLibraries(sources: readonly string[]): Bytes {
  const output = new Output()
  writeLibraries(output, sources)
  return withFooter(output)
}

/** Returns the code of each library, or what is wrong with the payload. */
export function restoreLibraries(payload: Bytes): Bytes[] | 'footer' | 'type' | 'data' {
  if (verifiedVersion(payload) === undefined) return 'footer'
  const length = payload.length - FOOTER_BYTES
  const input = Input.of(payload.slice(0, length))
  const sources: Bytes[] = []
  try {
    while (input.offset < length) {
      if (input.byte() !== Opcode.functionLibrary) return 'type'
      sources.push(finish(input.string()))
    }
    return sources
  } catch (error) {
    if (error instanceof Fault) return 'data'
    throw error
  }
}

export function withFooter(output: Output): Bytes {
  const payload = Buffer.concat([...output.take().map((chunk) => chunk.view()), Buffer.alloc(FOOTER_BYTES)])
  const { target, version } = output
  const known = target && !knows(target, version) ? TARGETS[target].version : version
  const summed = payload.writeUInt16LE(known, payload.length - FOOTER_BYTES)
  payload.writeBigUInt64LE(new Crc64().add(new Bytes(payload, 0, summed)).value, summed)
  return Bytes.wrap(payload)
}

/**
 * Returns a value that no database holds yet, or what is wrong with the payload. The value is empty if it is
 * a hash whose fields have all expired.
 */
export function restoreValue(
  payload: Bytes,
  space: ValueSpace,
  key: Bytes,
  now: number,
): Value | 'footer' | 'data' {
  const version = verifiedVersion(payload)
  if (version === undefined) return 'footer'
  const input = Input.of(payload.slice(0, payload.length - FOOTER_BYTES))
  let expiredFields = 0
  try {
    const context = { input, version, now, fieldExpired: () => expiredFields++, notice: () => undefined }
    const readValue = valueReaderFor(input.byte(), version)
    if (!readValue) return 'data'
    const value = finish(readValue(context, space, key))
    if (!value.isEmpty || expiredFields > 0) return value
    destroyValue(value)
    return 'data'
  } catch (error) {
    if (error instanceof Fault) return 'data'
    throw error
  }
}

function verifiedVersion(payload: Bytes): number | undefined {
  if (payload.length < FOOTER_BYTES) return undefined
  const { buffer, end } = payload
  const version = buffer.readUInt16LE(end - FOOTER_BYTES)
  if (version > Version.redis88 && version !== Version.valkey9) return undefined
  const computed = new Crc64().add(payload.slice(0, payload.length - CHECKSUM_BYTES)).value
  return checksumAgrees(buffer.readBigUInt64LE(end - CHECKSUM_BYTES), computed) ? version : undefined
}
