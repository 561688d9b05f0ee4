import type { Keyspace } from '../keyspace/keyspace'
import { loadSnapshot, type LoadOptions, type LoadReport } from '../persistence/load'
import { saveSnapshot, type SaveOptions, type SaveReport } from '../persistence/save'

/** Reads a file of any format that Keyglass imports: all of it, or nothing. */
export function readDataFile(keyspace: Keyspace, path: string, options: LoadOptions): Promise<LoadReport> {
  return loadSnapshot(keyspace, path, options)
}

/** Writes the keyspace as it is at the call, atomically. */
export function writeDataFile(keyspace: Keyspace, path: string, options: SaveOptions): Promise<SaveReport> {
  return saveSnapshot(keyspace, path, options)
}
