import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { isOutOfMemory, outOfMemory } from '../../base/out-of-memory'
import type { Keyspace } from '../../keyspace/keyspace'
import { labelAsProperty, readLabel, type Label } from '../../persistence/checkpoints/label'
import type { Shelf } from '../../persistence/checkpoints/shelf'
import { readSource } from '../../persistence/read'
import { writeRdb } from '../../persistence/save'
import { SnapshotError } from '../../persistence/snapshot-error'
import { withinMemory, type JobControl } from '../../persistence/work'
import { SnapshotWriter } from '../../persistence/writing/snapshot-writer'
import { causeOf } from '../durability/disk-failure'
import type { Store } from '../store'
import { TimeError } from './time-error'

/** A few milliseconds' work. */
const KEYS_FREED_AT_ONCE = 20_000

/** Writes the keyspace as it is at the call, while writes go on. No script may be holding it. */
export async function writeCheckpoint(
  keyspace: Keyspace,
  shelf: Shelf,
  { id, name }: { id: string; name: string },
  control: JobControl,
): Promise<Label & { bytes: number }> {
  const { clock, databases } = keyspace
  const clockTime = clock.now()
  const keys = databases.reduce(
    (sum, { size, table }) => sum + size - table.deadlines.countBefore(clockTime),
    0,
  )
  const label = { name, savedAt: clock.real.now(), clockTime, keys }
  const writer = new SnapshotWriter(keyspace, { storeTime: clockTime, firstProperty: labelAsProperty(label) })
  try {
    const { bytes } = await shelf.write(id, (sink) => writeRdb(sink, writer, control))
    return { ...label, bytes }
  } catch (error) {
    control.signal?.throwIfAborted()
    if (isOutOfMemory(error)) throw outOfMemory
    throw new TimeError('disk', `The checkpoint cannot be written: ${causeOf(error)}.`, causeOf(error))
  } finally {
    writer.close()
  }
}

/** Fills an empty keyspace, in which nothing expires from then on. It is the caller's to flush, also after a failure. */
export async function readCheckpoint(
  target: Keyspace,
  shelf: Shelf,
  id: string,
  control: JobControl,
): Promise<Label> {
  try {
    const options = { ...withinMemory(control), keepExpired: true }
    const { skipped, notices } = await shelf.read(id, (source) => readSource(target, source, options))
    if (skipped > 0) throw new Error(notices.join(' '))
    return await shelf.read(id, readLabel)
  } catch (error) {
    control.signal?.throwIfAborted()
    if (isOutOfMemory(error)) throw outOfMemory
    throw unreadable(error instanceof SnapshotError ? error.message : `${causeOf(error)}.`)
  }
}

function unreadable(detail: string): TimeError {
  return new TimeError('damaged', `The checkpoint cannot be read, so nothing was changed: ${detail}`, detail)
}

/** All of them or, if it throws, none. */
export function replaceLibraries({ scripting: { libraries } }: Store, sources: readonly string[]): void {
  const present = libraries.sources
  if (present.length === sources.length && present.every((source, at) => source === sources[at])) return
  try {
    const codes = sources.map((source) => Bytes.of(source))
    libraries.install(codes, 'flush')
  } catch (error) {
    throw error instanceof CommandError ? unreadable(error.message.replace(/^ERR /, '')) : error
  }
}

/**
 * Gives the store the keys of `staging` in one step. `meanwhile` runs when listeners have seen the last of the old.
 * Where those are many, they are left in `staging` to be freed.
 */
export function replaceKeys(store: Store, staging: Keyspace, meanwhile: () => void): void {
  const { databases, gate } = store.keyspace
  const used = databases.filter(({ size, index }) => size > 0 || staging.databases[index]!.size > 0)
  gate.changeDatabases(
    used.map(({ index }) => index),
    () => {
      meanwhile()
      for (const db of used) {
        const source = staging.databases[db.index]!
        ;[db.table, source.table] = [source.table, db.table]
      }
    },
  )
  if (staging.size <= KEYS_FREED_AT_ONCE) staging.flush()
  // Also of keys that exist neither before nor after.
  for (const { transaction } of store.clients.values())
    transaction.watchedKeyChanged ||= transaction.watches.size > 0
}
