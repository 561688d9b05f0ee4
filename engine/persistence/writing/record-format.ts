import { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import { KEYGLASS_VERSION } from '../../base/versions'
import type { Value } from '../../values/value'
import { Opcode } from '../format'
import type { Work } from '../work'
import { writeLibraries } from './libraries'
import type { Output } from './output'
import { writeValue } from './values'

export interface KeyRecord {
  db: number
  key: Bytes
  value: Value
  /** In Unix milliseconds. */
  expiry: Int64 | undefined
}

/** How a file spells what it holds. Keys come in any order, and may be written in the middle of a command. */
export interface RecordFormat {
  start(output: Output, savedAt: number, libraries: readonly string[]): void
  /** Lets a loader size its tables once. */
  announceDatabase?(output: Output, db: number, keys: number, expiringKeys: number): void
  selectDatabase?(output: Output, db: number): void
  writeKey(output: Output, record: KeyRecord): Work
}

/** A format with no header or checksum around its records. */
export interface TextFormat extends RecordFormat {
  readonly ending: string
  /** `version` is that of the first RDB format that knew all that was written. */
  readableBy(version: number): string
}

export const rdbRecords: RecordFormat = {
  start(output, savedAt, libraries) {
    writeProperty(output, 'keyglass-ver', Bytes.of(KEYGLASS_VERSION))
    writeProperty(output, 'ctime', Bytes.of(String(Math.floor(savedAt / 1000))))
    writeLibraries(output, libraries)
  },

  announceDatabase(output, db, keys, expiringKeys) {
    selectDatabase(output, db)
    output.byte(Opcode.sizeHint)
    output.unsigned(keys)
    output.unsigned(expiringKeys)
  },

  selectDatabase,

  writeKey(output, { key, value, expiry }) {
    if (expiry !== undefined) {
      output.byte(Opcode.expiryMilliseconds)
      output.int64(expiry)
    }
    return writeValue(output, value, key)
  },
}

function selectDatabase(output: Output, db: number): void {
  output.byte(Opcode.database)
  output.unsigned(db)
}

export function writeProperty(output: Output, name: string, value: Bytes): void {
  output.byte(Opcode.property)
  output.string(Bytes.of(name))
  output.string(value)
}
