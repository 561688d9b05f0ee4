import { Bytes } from '../../base/bytes'
import { Opcode } from '../format'
import { damaged } from '../reading/fault'
import { readHeader } from '../reading/header'
import { Input } from '../reading/input'
import type { SnapshotSource } from '../snapshot-source'
import { finish } from '../work'

/** What a checkpoint says of itself. It is the first property of its RDB file, so the checksum covers it. */
export interface Label {
  name: string
  /** Real time, in Unix milliseconds. */
  savedAt: number
  /** What the store's clock read. The file's times are by that clock. */
  clockTime: number
  keys: number
}

const PROPERTY = 'keyglass-checkpoint'
/** More than the longest name takes as JSON. */
const HEAD_BYTES = 4096

export function labelAsProperty(label: Label): [name: string, value: Bytes] {
  return [PROPERTY, Bytes.wrap(Buffer.from(JSON.stringify(label)))]
}

/** Reads only the start. Rejects if there is no label. */
export async function readLabel({ chunks }: SnapshotSource): Promise<Label> {
  let head = Buffer.alloc(0)
  for (let chunk; head.length < HEAD_BYTES && !(chunk = await chunks.next()).done;)
    head = Buffer.concat([head, chunk.value.subarray(0, HEAD_BYTES)])
  await chunks.return?.()
  const input = Input.of(Bytes.wrap(head))
  readHeader(input)
  if (input.byte() === Opcode.property && finish(input.string()).toString() === PROPERTY) {
    const label = JSON.parse(finish(input.string()).view().toString()) as Label
    const { name, savedAt, clockTime, keys } = label
    if (typeof name === 'string' && [savedAt, clockTime, keys].every(Number.isSafeInteger)) return label
  }
  throw damaged('it does not say when it was saved')
}
