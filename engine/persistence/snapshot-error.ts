import type { Fault, FaultKind } from './reading/fault'

const VERDICTS: Record<FaultKind, string> = {
  truncated: 'is truncated',
  damaged: 'is damaged',
  unsupported: 'holds something that Keyglass cannot load',
  newer: 'is newer than Keyglass can read',
  foreign: 'is not an RDB snapshot',
}

/** A file's contents could not be read. The message names the file, the cause and the place. */
export class SnapshotError extends Error {
  readonly kind: FaultKind

  /** `offset` counts unpacked bytes in a gzipped file. `key` is quoted. */
  constructor(
    fileName: string,
    { kind, message }: Fault,
    readonly offset: number,
    key: string | undefined,
    isWholeFile = kind === 'foreign' || kind === 'newer',
  ) {
    const place = ` (at byte ${offset.toLocaleString('en')}${key === undefined ? '' : `, in the key ${key}`})`
    super(`${fileName} ${VERDICTS[kind]}: ${message}${isWholeFile ? '' : place}.`)
    this.kind = kind
  }
}
