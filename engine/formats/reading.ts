import type { Keyspace } from '../keyspace/keyspace'
import { asFault, type ReadOptions, type ReadReport } from '../persistence/read'
import type { Fault } from '../persistence/reading/fault'
import { Notices } from '../persistence/reading/notices'
import { SnapshotError } from '../persistence/snapshot-error'
import { withSource } from '../persistence/snapshot-source'
import { Slices } from '../persistence/work'

/** What a format's reader found. The keys that it leaves in the keyspace may have expired. */
export type Findings = Omit<ReadReport, 'keys' | 'expired'>

/** A text file that is being read. */
export interface Reading {
  readonly chunks: AsyncIterable<Buffer>
  /** Where a fault is reported. `offset` is that of the line's start. */
  readonly place: { line: number; offset: number }
  readonly slices: Slices
  readonly notices: Notices
}

class LineError extends SnapshotError {
  constructor(fileName: string, fault: Fault, { line, offset }: Reading['place']) {
    super(fileName, fault, offset, undefined)
    this.message = `${fileName}, line ${line}: ${fault.message.replace(/\.$/, '')}.`
  }
}

/** Runs `read`, which fills `target`, and turns its fault into an error that names the line. */
export function readText(
  target: Keyspace,
  path: string,
  options: ReadOptions,
  read: (reading: Reading) => Promise<void>,
): Promise<Pick<Findings, 'notices' | 'failure'>> {
  return withSource(path, async (source) => {
    const slices = new Slices(options, () => ({ fraction: source.fraction(), keys: target.size }))
    const chunks = { [Symbol.asyncIterator]: () => source.chunks }
    const reading = { chunks, slices, place: { line: 1, offset: 0 }, notices: new Notices() }
    try {
      await read(reading)
      return { notices: reading.notices.sentences }
    } catch (error) {
      const fault = asFault(error)
      const failure = fault && new LineError(source.name, fault, reading.place)
      if (failure && options.salvage && target.size > 0)
        return { notices: reading.notices.sentences, failure }
      throw failure ?? error
    }
  })
}
