import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { HEADER_BYTES, MAGIC, REGISTER_COUNT } from './format'
import { HyperLogLog } from '.'

/** A sparse one, with each register in a two-byte run of its own. */
export const LONGEST_HYPERLOGLOG = HEADER_BYTES + 2 * REGISTER_COUNT

export interface ReadHyperLogLog {
  /** A copy to try changes on. */
  log: HyperLogLog
  /** As they were read. */
  registers: Uint8Array
  length: number
}

/** A HyperLogLog outside any keyspace, from a string's bytes, which stay as they are. */
export function readHyperLogLog(string: Buffer): ReadHyperLogLog | 'unmarked' | 'damaged' {
  if (string.toString('latin1', 0, MAGIC.length) !== MAGIC) return 'unmarked'
  let buffer = Buffer.from(string)
  const storage = {
    bytes: Bytes.wrap(buffer),
    resize(length: number): Bytes {
      if (length !== buffer.length) buffer = Buffer.concat([buffer], length)
      return (this.bytes = Bytes.wrap(buffer))
    },
  }
  try {
    const log = new HyperLogLog(storage, 0)
    return { log, registers: log.registers(), length: string.length }
  } catch (error) {
    if (error instanceof CommandError) return 'damaged'
    throw error
  }
}
